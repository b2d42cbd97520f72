//! Tables for wikis, and the pages that hold them.

mod pages;
