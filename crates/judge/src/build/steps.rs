//! Languages that one row of the table describes.

use std::path::Path;

use anyhow::Result;

use super::{Compiled, Job};
use crate::language::Steps;
use crate::launch::Launch;
use crate::program::Built;
use crate::source::pattern;
use crate::tools::find_tool;

impl Job<'_> {
    pub fn steps(&mut self, steps: &Steps) -> Result<Compiled<Built>> {
        let tool = find_tool(self.source.language.tool)?;
        if let Some(companion) = steps.companion {
            self.bring_companions(companion, &self.source.text.clone());
        }
        let (flag, usual) = steps.standards;
        let standards: Vec<Option<&str>> = match self.settings.standard.as_deref() {
            _ if usual.is_empty() || tool.word_with(flag).is_some() => vec![None],
            Some(given) => vec![Some(given)],
            None => usual.iter().copied().map(Some).collect(),
        };
        let mut first_words = None;
        for standard in standards {
            let flags = standard.into_iter().flat_map(|standard| [flag, standard]);
            match self.compile(&self.filled(steps.build, &tool, self.copy)?.with(flags))? {
                Err(words) => _ = first_words.get_or_insert(words),
                Ok(_) => {
                    let standard = standard.filter(|_| first_words.is_some());
                    self.notes.extend(standard.map(|standard| {
                        format!("it builds only with {flag} {standard}, so submit it as that")
                    }));
                    // Each runner has a copy of the source, beside the files that it supplies.
                    let own_copy = Path::new(self.copy.file_name().unwrap_or_default());
                    return Ok(Ok(Built::cold(self.filled(steps.run, &tool, own_copy)?)));
                }
            }
        }
        Ok(Err(first_words.unwrap_or_default()))
    }

    fn filled(&self, command: &str, tool: &Launch, source: &Path) -> Result<Launch> {
        let mut words = command.split(' ').map(|word| match word {
            "SOURCE" => source.into(),
            "OUTPUT" => self.executable("solution").into_os_string(),
            "OUTPUT.jar" => self.folder.join("solution.jar").into(),
            word => word.into(),
        });
        let first = match words.next().unwrap_or_default() {
            word if word == "TOOL" => tool.clone(),
            word if word == "JAVA" => {
                super::java::virtual_machine(self.settings.limits(self.source.language))?
            }
            program => Launch::new(program),
        };
        Ok(first.with(words))
    }

    /// Copies the files that `text` names from beside the user's file, and those that they name.
    fn bring_companions(&mut self, companion: &str, text: &str) {
        let extension = self.source.language.extensions[0];
        for found in pattern(companion).captures_iter(text).filter(|found| !found[1].contains(".."))
        {
            for name in [found[1].to_owned(), format!("{}.{extension}", &found[1])] {
                let copy = self.folder.join(&name);
                if let Some(bytes) =
                    std::fs::read(self.home.join(&name)).ok().filter(|_| !copy.exists())
                    && copy.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok())
                    && std::fs::write(&copy, &bytes).is_ok()
                {
                    self.note_companion(&name);
                    self.companions.push(name);
                    self.bring_companions(companion, &String::from_utf8_lossy(&bytes));
                }
            }
        }
    }
}
