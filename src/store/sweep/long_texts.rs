//! The long texts among the parameters of a sweep's cases, each kept once.
//!
//! An Omaha range can have megabytes, and be the same for a thousand flops. In its place each case
//! then has `{"long_text": 0}`.

use serde::{Deserialize, Serialize};
use serde_json::Result;
use serde_json::value::{RawValue, to_raw_value};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The fewest bytes of a long text.
const LONG: usize = 1000;
/// How many of the latest texts a new one is compared with, so that a sweep whose texts all differ
/// does not take quadratic time.
const LATEST: usize = 1 << 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct LongTexts(Vec<String>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Placeholder {
    long_text: usize,
}

impl LongTexts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `parameters`, with placeholders for their long texts. They have no room to spare, which counts
    /// among so many cases.
    pub fn take_from(&mut self, parameters: &RawValue) -> Result<Box<RawValue>> {
        replaced(parameters, &mut |value| {
            if value.get().len() < LONG {
                return Ok(Some(value.to_owned()));
            }
            let Ok(text) = serde_json::from_str::<String>(value.get()) else { return Ok(None) };
            let mut latest = (0..self.0.len()).rev().take(LATEST);
            let long_text = latest.find(|&nth| self.0[nth] == text).unwrap_or_else(|| {
                self.0.push(text);
                self.0.len() - 1
            });
            to_raw_value(&Placeholder { long_text }).map(Some)
        })
    }

    /// The parameters that [`take_from`](Self::take_from) was given.
    pub fn put_into<'a>(&self, parameters: &'a RawValue) -> Result<Cow<'a, RawValue>> {
        if self.is_empty() {
            return Ok(Cow::Borrowed(parameters));
        }
        let whole = replaced(parameters, &mut |value| {
            let is_object = value.get().starts_with('{');
            let placeholder = serde_json::from_str(value.get()).ok().filter(|_| is_object);
            let text = placeholder.and_then(|Placeholder { long_text }| self.0.get(long_text));
            text.map(to_raw_value).transpose()
        });
        whole.map(Cow::Owned)
    }
}

type Replace<'a> = dyn FnMut(&RawValue) -> Result<Option<Box<RawValue>>> + 'a;

/// What `replace` gives for `value`, or else the same for each of its parts. Numbers stay as they
/// were written, since some are too large for a [`serde_json::Value`].
fn replaced(value: &RawValue, replace: &mut Replace) -> Result<Box<RawValue>> {
    if let Some(other) = replace(value)? {
        return Ok(other);
    }
    if value.get().starts_with('[') {
        let mut items: Vec<Box<RawValue>> = serde_json::from_str(value.get())?;
        for item in &mut items {
            *item = replaced(item, replace)?;
        }
        to_raw_value(&items)
    } else if value.get().starts_with('{') {
        let mut fields: BTreeMap<String, Box<RawValue>> = serde_json::from_str(value.get())?;
        for field in fields.values_mut() {
            *field = replaced(field, replace)?;
        }
        to_raw_value(&fields)
    } else {
        Ok(value.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_kept_once_and_comes_back() {
        let [one, other] = ["a\\n", "b"].map(|piece| piece.repeat(LONG));
        let mut texts = LongTexts::default();
        for [first, second] in [[&one, &other], [&other, &other]] {
            let parameters = format!(r#"{{"a":["{first}",[0],"{second}"],"b":{}}}"#, u128::MAX);
            let parameters = RawValue::from_string(parameters).unwrap();
            let short = texts.take_from(&parameters).unwrap();
            assert!(short.get().len() < 100, "{short}");
            assert_eq!(texts.put_into(&short).unwrap().get(), parameters.get());
        }
        assert_eq!(texts.0.len(), 2);
    }
}
