use std::path::PathBuf;

use clap::ValueEnum;

use super::{Verdict, console};
use crate::study::{Error, Markup, has_extension, printable};
use crate::wiki::{self, Language};

/// Regenerate the wiki's tables, or check the published ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat wiki --lang zh-hans
  spawnstat wiki --check
  spawnstat wiki --update NPC_spawning.wiki")]
pub struct Wiki {
    /// The folder to write to [default: results/wiki, unless checking or updating]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The language of the labels; several may be given with commas
    #[arg(long, default_value = "en", value_delimiter = ',')]
    lang: Vec<Lang>,
    /// The markup; several may be given with commas [default: wikitext, or markdown to update a .md page]
    #[arg(long, value_delimiter = ',')]
    format: Vec<Format>,
    /// A built-in rule set or a rule file; once for each game
    #[arg(long, value_name = "NAME|FILE")]
    rules: Vec<String>,
    /// Print each published cell that differs, and exit with 1 if any does
    #[arg(long)]
    check: bool,
    /// Check your own CSV of published cells instead
    #[arg(long, value_name = "FILE")]
    check_against: Option<PathBuf>,
    /// Rewrite what lies between the <!-- spawnstat:NAME --> markers of a saved page
    #[arg(long, value_name = "PAGE")]
    update: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    En,
    ZhHans,
    ZhHant,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Wikitext,
    Markdown,
}

impl Wiki {
    pub fn execute(self) -> Result<Verdict, Error> {
        let wiki = wiki::Wiki::new(&self.rules)?;
        let languages: Vec<Language> =
            self.lang.iter().map(|&lang| Language::ALL[lang as usize]).collect();
        let mut markups: Vec<Markup> =
            self.format.iter().map(|&format| Markup::ALL[format as usize]).collect();
        if markups.is_empty() {
            let is_markdown = self.update.as_ref().is_some_and(|page| has_extension(page, "md"));
            markups.push(if is_markdown { Markup::Markdown } else { Markup::Wikitext });
        }
        let report = (self.check || self.check_against.is_some())
            .then(|| wiki.check(self.check_against.as_deref()))
            .transpose()?;
        if let Some(page) = &self.update {
            let updated = wiki.update(page, languages[0], markups[0])?;
            console::print(&format!("Updated {updated} of the tables in {}.\n", page.display()));
        }
        if let Some(output) = self
            .output
            .or_else(|| (report.is_none() && self.update.is_none()).then(|| "results/wiki".into()))
        {
            let written =
                wiki.write(&output, &languages, &markups, |text| console::remark("note", text))?;
            written.iter().for_each(|path| console::print(&format!("Wrote {}\n", path.display())));
        }
        let Some(report) = report else { return Ok(Verdict::Done) };
        report
            .differences
            .iter()
            .for_each(|difference| console::print(&format!("{}\n", printable(difference))));
        console::print(&format!(
            "Cells that differ: {} of {}. Only Terraria's are checked, here under the rules `{}`.\n",
            report.differences.len(),
            report.cells,
            printable(wiki.terraria_rules())
        ));
        Ok(if report.differences.is_empty() { Verdict::Done } else { Verdict::Flawed })
    }
}
