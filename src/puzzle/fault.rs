//! An entry of the fault catalogue.

/// A mistake that people make, with the programs that model it.
#[derive(Debug, Clone)]
pub(crate) struct Fault<Model> {
    pub(crate) name: &'static str,
    /// The mistake, in one sentence.
    pub(crate) summary: &'static str,
    /// The rule of the statement that it breaks.
    pub(crate) rule: &'static str,
    /// The forms it takes, such as each direction that might be left out. Never empty.
    pub(crate) forms: Vec<Model>,
}

impl<Model: Copy> Fault<Model> {
    /// The form that `--fault` plants.
    pub(crate) fn usual_form(&self) -> Model {
        self.forms[0]
    }
}
