//! What a question about one case gives back.

use crate::model::Section;

/// What was found, and what to beware of.
pub struct Answer {
    pub sections: Vec<Section>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}
