//! Self-contained HTML pages. The template escapes every text; only our own SVG goes in as it is.

use askama::Template;

use super::Table;

/// Text near the start of every page, by which spawnstat knows its own.
pub const PAGE_MARK: &str = r#"<meta name="generator" content="spawnstat">"#;

/// A whole page: a heading, the answer, and then its parts.
#[derive(Default, Template)]
#[template(path = "page.html")]
pub struct Page {
    pub title: String,
    /// The answer, in a sentence.
    pub lead: String,
    /// Why figures are zero or "never".
    pub reasons: Vec<String>,
    /// What its figures mean.
    pub legend: String,
    pub footer: String,
    pub parts: Vec<Part>,
}

/// A section of a page. Whatever is empty is left out.
#[derive(Default)]
pub struct Part {
    pub heading: String,
    /// Where the heading leads.
    pub link: Option<String>,
    pub text: String,
    pub warnings: Vec<String>,
    pub figures: Vec<Figure>,
    pub tables: Vec<Table>,
    pub notes: Vec<String>,
}

/// A chart or a picture with its words.
pub struct Figure {
    pub title: String,
    pub svg: String,
    pub caption: String,
    /// It takes the page's whole width.
    pub wide: bool,
}

impl Page {
    pub fn html(&self) -> String {
        self.render().expect("rendering text into memory cannot fail") + "\n"
    }
}
