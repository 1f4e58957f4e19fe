//! A run command with `{NAME}` in place of some values.

use crate::options::RunOptions;

pub struct Template {
    words: Vec<Vec<Piece>>,
}

enum Piece {
    Text(String),
    /// The value of the variable of this number.
    Value(usize),
}

impl Template {
    /// Braces round anything but one of `names` are left alone.
    pub fn new(words: &[String], names: &[String]) -> Self {
        Self { words: words.iter().map(|word| pieces(word, names)).collect() }
    }

    pub fn uses(&self, variable: usize) -> bool {
        self.words
            .iter()
            .flatten()
            .any(|piece| matches!(piece, Piece::Value(own) if *own == variable))
    }

    /// The command of a case. A value is text: it is not searched for names, and never adds a word.
    pub fn fill(&self, values: &[&str]) -> Result<Vec<String>, String> {
        let mut words = Vec::with_capacity(self.words.len());
        for pieces in &self.words {
            let word: String = pieces
                .iter()
                .map(|piece| match piece {
                    Piece::Text(text) => text,
                    Piece::Value(variable) => values[*variable],
                })
                .collect();
            let is_typed = matches!(&pieces[..], [Piece::Text(_)]);
            if !is_typed && RunOptions::words_taken_by(&word).is_some() {
                return Err(format!(
                    "{word} applies to the sweep as a whole, so it cannot come from a case"
                ));
            }
            words.push(word);
        }
        Ok(words)
    }
}

fn pieces(word: &str, names: &[String]) -> Vec<Piece> {
    let mut parts = word.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    let mut pieces = Vec::new();
    for part in parts {
        let variable = |(name, rest)| Some((names.iter().position(|own| own == name)?, rest));
        match part.split_once('}').and_then(variable) {
            Some((variable, rest)) => {
                pieces.push(Piece::Text(std::mem::replace(&mut text, rest.to_owned())));
                pieces.push(Piece::Value(variable));
            }
            None => text.extend(["{", part]),
        }
    }
    pieces.push(Piece::Text(text));
    pieces
}

/// Whatever stands in braces in `words`, and so may be the name of a variable.
pub fn names_in(words: &[String]) -> Vec<&str> {
    let opened = words.iter().flat_map(|word| word.split('{').skip(1));
    opened.filter_map(|part| Some(part.split_once('}')?.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_are_replaced_and_only_once() {
        let words = ["{a},{b}", "{ 99+ }", "{{a}}", "{c}"].map(String::from);
        let template = Template::new(&words, &["a".into(), "b".into(), "note".into()]);
        assert_eq!(template.fill(&["{b}", "2", ""]).unwrap(), ["{b},2", "{ 99+ }", "{{b}}", "{c}"]);
        assert!(template.uses(1) && !template.uses(2));
        assert!(template.fill(&["--out=x", "", ""]).is_err());
    }
}
