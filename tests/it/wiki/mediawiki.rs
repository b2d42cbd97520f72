//! Pages rendered by a real MediaWiki with Cite and Scribunto: Debian's, on SQLite, with no server.

use std::process::Command;

use super::fixture;
use crate::support::*;

const MAINTENANCE: &str = "/usr/share/mediawiki/maintenance";

/// Prints every cell of a data module as a line of text, and adds up the figures of one table.
const READER: &str = "local p = {}
function p.show(frame)
    local lines = {}
    for name, data in pairs(mw.loadData('Module:' .. frame.args[1])) do
        lines[#lines + 1] = mw.text.nowiki(name .. ' = ' .. data.caption.text)
        local total = 0
        for _, row in ipairs(data.rows) do
            for column in ipairs(data.columns) do
                lines[#lines + 1] = mw.text.nowiki(row[column].text)
            end
            total = total + (row[data.row_headings + 1].value or 0)
        end
        lines[#lines + 1] = name .. ' totals ' .. total
    end
    return table.concat(lines, '\\n\\n')
end
return p";

/// A new wiki in a scratch folder.
struct MediaWiki(Scratch);

impl MediaWiki {
    fn install() -> Self {
        let wiki = Self(Scratch::new());
        let folder = wiki.0.path("");
        let folder = folder.to_str().unwrap();
        let options = ["--dbtype=sqlite", "--extensions=Cite,Scribunto", "--pass=a-test-password"];
        let place = ["--dbpath", folder, "--confpath", folder, "Test", "Admin"];
        wiki.script("install.php", &[&options[..], &place].concat(), "");
        let lua = "$wgScribuntoDefaultEngine = 'luastandalone';
            $wgScribuntoEngineConf['luastandalone']['luaPath'] = '/usr/bin/lua5.1';";
        wiki.0.write("LocalSettings.php", wiki.0.read("LocalSettings.php") + lua);
        wiki.save("Template:Item", "<span class=\"item\">{{{1}}}</span>");
        wiki.save("Module:Reader", READER);
        wiki
    }

    fn script(&self, name: &str, arguments: &[&str], input: &str) -> String {
        self.0.write("input", input);
        let output = Command::new("php")
            .arg(format!("{MAINTENANCE}/{name}"))
            .args(arguments)
            .env("MW_CONFIG_FILE", self.0.path("LocalSettings.php"))
            .stdin(std::fs::File::open(self.0.path("input")).unwrap())
            .output()
            .expect("php is installed");
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(output.status.success(), "{name}:\n{out}{err}");
        out
    }

    fn save(&self, title: &str, text: &str) {
        self.script("edit.php", &[title], text);
    }

    fn render(&self, wikitext: &str) -> String {
        self.script("parse.php", &[], wikitext)
    }

    /// Fails on a Cite or a Lua error, both of which have the class `error`.
    #[track_caller]
    fn render_cleanly(&self, wikitext: &str) -> String {
        let html = self.render(wikitext);
        assert!(!html.contains("class=\"error"), "{html}");
        html
    }

    fn read_module(&self, source: &str) -> String {
        self.save("Module:Data", source);
        self.render_cleanly("{{#invoke:Reader|show|Data}}")
    }
}

/// What a reader sees of some HTML.
fn visible(html: &str) -> String {
    let text: String =
        html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    let mut parts = text.split('&');
    let mut decoded = parts.next().unwrap().to_owned();
    for (entity, rest) in parts.map(|part| part.split_once(';').unwrap()) {
        decoded.push(match entity {
            "lt" => '<',
            "gt" => '>',
            "amp" => '&',
            "quot" => '"',
            _ => char::from_u32(entity[1..].parse().unwrap()).unwrap(),
        });
        decoded += rest;
    }
    decoded.replace('\u{a0}', " ")
}

#[test]
#[ignore = "needs MediaWiki"]
fn the_built_in_pages_render_in_every_language() {
    let wiki = MediaWiki::install();
    let scratch = Scratch::new();
    scratch.ok("wiki -o out --lang en,zh-hans,zh-hant --format wikitext,lua");
    let files = scratch.tree("out");
    assert!(files.len() >= 12, "{:?}", files.keys());
    for (path, page) in files.iter().filter(|(path, _)| path.extension().unwrap() == "wiki") {
        let html = wiki.render_cleanly(page);
        let tables = page.matches("<!-- spawnstat:").count();
        assert_eq!(html.matches("<table").count(), tables, "{path:?}");
        assert_eq!(
            html.matches("class=\"reference\"").count(),
            page.matches("<ref ").count(),
            "{path:?}"
        );
        let text = visible(&html);
        assert!(!text.contains(['|', '{', '}']) && !text.contains("span="), "{path:?}:\n{text}");
        let read = wiki.read_module(&files[&path.with_extension("lua")]);
        assert_eq!(read.matches(" totals ").count(), tables, "{path:?}");
    }
}

#[test]
#[ignore = "needs MediaWiki"]
fn a_pages_own_notes_stay_in_its_own_list() {
    let wiki = MediaWiki::install();
    let scratch = Scratch::new();
    scratch.write("page", fixture("article-notes.wiki")).ok("wiki --update page");
    let page = scratch.read("page");
    let text = visible(&wiki.render_cleanly(&page));
    let (article, footnotes) = text.rsplit_once("Footnotes").unwrap();
    assert_has(footnotes, &["Editor's note A", "Editor's note B", "Source code 1.4.4.9."]);
    assert!(!article.contains("Editor's note") && !footnotes.contains("Nominal"), "{text}");
    // Sharing the page's group is what breaks it, so this test can fail.
    assert_has(&wiki.render(&page.replace('†', "note")), &["class=\"error"]);
}

#[test]
#[ignore = "needs MediaWiki"]
fn a_scenarios_text_stays_text_in_a_page_and_in_a_module() {
    let wiki = MediaWiki::install();
    let scratch = Scratch::new();
    scratch.write("s.toml", fixture("hostile.toml")).ok("run s.toml");
    let texts = [
        "* {{tpl}} ~~~~ __TOC__ mailto:a@example.org <!-- /spawnstat:hostile -->",
        "a|b=c}}",
        "Category:Trap",
        "<b>''x''</b> [[y]] \\\"",
    ];
    let html = wiki.render_cleanly(&scratch.read("results/s/tables/hostile.wiki"));
    assert_has(&visible(&html), &texts);
    assert_has(&visible(&html), &["!! -{x}- </ref>"]);
    assert_has(&html, &["<span class=\"item\">Walker</span>", "class=\"terraria sortable"]);
    assert!(!html.contains("<a ") && !html.contains("<b>"), "{html}");
    let read = visible(&wiki.read_module(&scratch.read("results/s/tables/hostile.lua")));
    assert_has(&read, &texts);
    assert_has(&read, &["hostile totals 100\n"]);
}
