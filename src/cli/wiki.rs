use std::path::{Path, PathBuf};

use clap::ValueEnum;
use indexmap::IndexSet;

use super::{Verdict, console};
use crate::input::{FileCache, Loader};
use crate::study::{Error, Markup, has_extension, printable};
use crate::tables::Language;
use crate::wiki::{self, BuiltIn, Update};

/// Regenerate the wiki's tables, update a page, or check the published figures
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat wiki --lang zh-hans
  spawnstat wiki --npc Wyvern --format markdown
  spawnstat wiki --update NPC_spawning.wiki
  spawnstat wiki --update Iron.wiki --from iron.toml --dry-run
  spawnstat wiki --check")]
pub struct Wiki {
    /// The folder to write to [default: results/wiki, unless checking or updating]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The language of the labels; several may be given with commas [default: en, or that of the page to update]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    lang: Vec<Lang>,
    /// The markup; several may be given with commas [default: wikitext, or markdown to update a .md page]
    #[arg(long, value_delimiter = ',')]
    format: Vec<Format>,
    /// A built-in rule set or a rule file for the built-in tables; once for each game
    #[arg(long, value_name = "NAME|FILE")]
    rules: Vec<String>,
    /// Write only where this NPC spawns and how likely, for its own page; once for each NPC
    #[arg(long, value_name = "NAME", conflicts_with_all = ["update", "check", "check_against"])]
    npc: Vec<String>,
    /// Print each published cell that differs, and exit with 1 if any does
    #[arg(long)]
    check: bool,
    /// Check your own CSV of published cells instead
    #[arg(long, value_name = "FILE")]
    check_against: Option<PathBuf>,
    /// Rewrite what lies between the <!-- spawnstat:NAME --> markers of a saved page
    #[arg(long, value_name = "PAGE")]
    update: Option<PathBuf>,
    /// Update this scenario's own tables too; once for each scenario
    #[arg(long, value_name = "SCENARIO", requires = "update")]
    from: Vec<PathBuf>,
    /// Print the cells that the update would change, and write nothing
    #[arg(long, requires = "update", conflicts_with = "output")]
    dry_run: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    En,
    ZhHans,
    ZhHant,
}

impl From<Lang> for Language {
    fn from(lang: Lang) -> Self {
        match lang {
            Lang::En => Self::English,
            Lang::ZhHans => Self::Simplified,
            Lang::ZhHant => Self::Traditional,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Wikitext,
    Markdown,
    Lua,
}

impl From<Format> for Markup {
    fn from(format: Format) -> Self {
        match format {
            Format::Wikitext => Self::Wikitext,
            Format::Markdown => Self::Markdown,
            Format::Lua => Self::Lua,
        }
    }
}

impl Wiki {
    pub fn execute(self) -> Result<Verdict, Error> {
        let cache = FileCache::default();
        let built_in = BuiltIn::new(&self.rules, &Loader::new(&cache))?;
        // A fault in the CSV must stop the command before it writes anything.
        let report = (self.check || self.check_against.is_some())
            .then(|| wiki::check(&built_in, self.check_against.as_deref()))
            .transpose()?;
        if let Some(page) = &self.update {
            self.update_page(page, &built_in)?;
        }
        let is_only_task = report.is_none() && self.update.is_none();
        let default_output = is_only_task.then_some(Path::new("results/wiki"));
        if let Some(output) = self.output.as_deref().or(default_output) {
            self.write_pages(output, &built_in)?;
        }
        let Some(report) = report else { return Ok(Verdict::Done) };
        if let Some(notice) = &report.notice {
            console::remark("note", notice);
        }
        for difference in &report.differences {
            print_line(difference);
        }
        print_line(&format!(
            "Cells that differ: {} of {}. Only Terraria's are checked, here under the rules `{}`.",
            report.differences.len(),
            report.cells,
            built_in.terraria_rules()
        ));
        Ok(if report.differences.is_empty() { Verdict::Done } else { Verdict::Flawed })
    }

    /// Never empty.
    fn markups(&self) -> Vec<Markup> {
        let mut markups: IndexSet<Markup> = self.format.iter().map(|&each| each.into()).collect();
        if markups.is_empty() {
            let is_markdown = self.update.as_ref().is_some_and(|page| has_extension(page, "md"));
            markups.insert(if is_markdown { Markup::Markdown } else { Markup::Wikitext });
        }
        markups.into_iter().collect()
    }

    fn write_pages(&self, output: &Path, built_in: &BuiltIn) -> Result<(), Error> {
        let mut languages: IndexSet<Language> = self.lang.iter().map(|&each| each.into()).collect();
        if languages.is_empty() {
            languages.insert(Language::English);
        }
        let mut pages = Vec::new();
        for language in languages {
            if self.npc.is_empty() {
                pages.extend(built_in.pages(language)?);
            }
            for npc in &self.npc {
                let page = built_in.npc_page(npc, language)?;
                pages.retain(|earlier| earlier.name != page.name);
                pages.push(page);
            }
        }
        let notice = |text: &str| console::remark("note", text);
        for path in wiki::write(&pages, &self.markups(), output, notice)? {
            print_line(&format!("Wrote {}", path.display()));
        }
        Ok(())
    }

    fn update_page(&self, page: &Path, built_in: &BuiltIn) -> Result<(), Error> {
        let markup = self.markups()[0];
        if markup == Markup::Lua {
            return Err(Error::input(
                "--update: a Lua module has no markers; write the whole of it with `-o DIR`"
                    .to_owned(),
            ));
        }
        let language = self.lang.first().map(|&lang| lang.into());
        let revision = Update { page, markup, language, scenarios: &self.from }.revise(built_in)?;
        for warning in &revision.warnings {
            console::remark("warning", warning);
        }
        let page = page.display();
        let changed = revision.changes.len();
        if changed == 0 {
            print_line(&format!("{page} is unchanged: its tables are up to date."));
        } else if self.dry_run {
            for change in &revision.changes {
                for cell in &change.cells {
                    print_line(&format!("{}: {cell}", change.table));
                }
                if change.cells.is_empty() {
                    print_line(&format!("{}: only its markup or footnotes differ", change.table));
                }
            }
            print_line(&format!("Would update {changed} of the tables in {page}; wrote nothing."));
        } else {
            revision.save()?;
            print_line(&format!("Updated {changed} of the tables in {page}."));
        }
        Ok(())
    }
}

fn print_line(text: &str) {
    console::print(&format!("{}\n", printable(text)));
}
