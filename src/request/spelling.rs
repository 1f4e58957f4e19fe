//! A request as the program's arguments.

use super::{Request, Result};
use serde_json::{Map, Value};
use std::fmt::Display;

/// The fields whose values stand by themselves, with no flag.
const POSITIONAL: [&str; 2] = ["ranges", "range"];

/// The option of the program for a field.
pub(super) fn flag(field: &str) -> String {
    format!("--{}", field.replace('_', "-"))
}

/// The refusal of a field's `value`.
pub(super) fn invalid(field: &str, value: &str, cause: impl Display) -> String {
    format!("invalid value '{value}' for {}: {cause}", flag(field))
}

impl Request {
    /// The options that `command` has, each with its default.
    pub(super) fn options_of(command: &str) -> Result<Map<String, Value>> {
        let usual = Self::from_options(command, Map::new())?;
        Ok(usual.command_and_options().map(|(_, options)| options).unwrap_or_default())
    }

    /// `None` only with a path that is not text, which no command could name.
    fn command_and_options(&self) -> Option<(String, Map<String, Value>)> {
        let Ok(Value::Object(tagged)) = serde_json::to_value(self) else { return None };
        let (command, Value::Object(options)) = tagged.into_iter().next()? else { return None };
        Some((command, options))
    }

    /// The arguments that give its experiment: all but its precision and its count, whose option is
    /// `unit`. The store adds those, since they differ from one start to the next. There are
    /// none if no command could give it.
    pub(super) fn words(&self, unit: &str) -> Vec<String> {
        let Some((command, mut options)) = self.command_and_options() else { return Vec::new() };
        if let Self::Sweep(sweep) = self {
            if sweep.table.is_some() {
                return Vec::new();
            }
            options.retain(|name, _| name == "vary" || name == "cases");
            let run = spell(&sweep.command, &sweep.options);
            return [spell(&command, &options), vec!["--".into()], run].concat();
        }
        options.retain(|name, _| name != unit && name != "precision");
        spell(&command, &options)
    }
}

fn spell(command: &str, options: &Map<String, Value>) -> Vec<String> {
    let mut words: Vec<_> = command.split(' ').map(String::from).collect();
    words.extend(POSITIONAL.iter().filter_map(|&field| options.get(field)).flat_map(texts));
    for (field, value) in options.iter().filter(|(field, _)| !POSITIONAL.contains(&field.as_str()))
    {
        if *value == true {
            words.push(flag(field));
        }
        for text in texts(value) {
            if text.starts_with('-') {
                words.push(format!("{}={text}", flag(field)));
            } else {
                words.extend([flag(field), text]);
            }
        }
    }
    words
}

/// The text of a value, or of each of a list.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Number(number) => vec![number.to_string()],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Null | Value::Bool(_) | Value::Object(_) => Vec::new(),
    }
}
