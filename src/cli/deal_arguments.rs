//! Camicia deals as arguments, where they may look like options.

use std::ffi::OsString;

/// Puts a space before each argument of `camicia play`, `family` or `verify` that starts with a
/// hyphen but is a deal, so that it is not taken for an option.
pub fn shield_deals(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if let [_, game, command, rest @ ..] = &mut arguments[..]
        && game == "camicia"
        && ["play", "family", "verify"].iter().any(|name| command == name)
    {
        for argument in rest {
            if let Some(text) = argument.to_str().filter(|text| is_a_hyphened_deal(text)) {
                *argument = format!(" {text}").into();
            }
        }
    }
    arguments
}

fn is_a_hyphened_deal(text: &str) -> bool {
    let Some(name) = text.strip_prefix("--").or(text.strip_prefix('-')) else { return false };
    let name = name.split_once('=').map_or(name, |(name, _)| name);
    let is_a_word = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let is_cards = name.bytes().all(|byte| b"jqkact-".contains(&byte));
    let is_an_option = is_a_word && !is_cards && !name.starts_with('-');
    !name.is_empty() && !is_an_option
}
