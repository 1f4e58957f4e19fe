//! The values of options, which may come as they are typed.

use super::Vary;
use crate::camicia::{Deck, GroupBy, Measure, Method};
use crate::input::count;
use crate::poker::{Breakdown, CardSet, Game, Rules};
use crate::slots::{Arms, Spacing};
use serde::de::value::{Error as ValueError, StrDeserializer};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::fmt::Display;
use std::str::FromStr;

/// Reads a field, for `#[serde(with = "text")]`.
pub(super) fn deserialize<'de, D: Deserializer<'de>, T: Field>(from: D) -> Result<T, D::Error> {
    T::read(Value::deserialize(from)?).map_err(Error::custom)
}

/// Writes a field, for the same.
pub(super) fn serialize<S: Serializer>(field: &impl Field, to: S) -> Result<S::Ok, S::Error> {
    field.write().serialize(to)
}

/// What a field of a request can hold.
pub(super) trait Field: Sized {
    fn read(value: Value) -> Result<Self, String>;
    fn write(&self) -> Value;
}

/// One word of a command.
pub(super) trait Argument: Sized + Display {
    fn parse(text: &str) -> Result<Self, String>;
}

impl<T: Argument> Field for T {
    fn read(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) => Self::parse(&text),
            // As `1000` and not `1000.0`, which a count would refuse.
            Value::Number(number) if number.is_f64() => {
                Self::parse(&number.as_f64().unwrap_or_default().to_string())
            }
            Value::Number(number) => Self::parse(&number.to_string()),
            _ => Err("expected text or a number".into()),
        }
    }

    fn write(&self) -> Value {
        self.to_string().into()
    }
}

impl<T: Argument> Field for Option<T> {
    fn read(value: Value) -> Result<Self, String> {
        (!value.is_null()).then(|| T::read(value)).transpose()
    }

    fn write(&self) -> Value {
        self.as_ref().map(T::write).into()
    }
}

/// One item may stand for a list of it.
impl<T: Argument> Field for Vec<T> {
    fn read(value: Value) -> Result<Self, String> {
        match value {
            Value::Array(items) => items.into_iter().map(T::read).collect(),
            one => Ok(vec![T::read(one)?]),
        }
    }

    fn write(&self) -> Value {
        self.iter().map(T::write).collect()
    }
}

/// A count.
impl Argument for u64 {
    fn parse(text: &str) -> Result<Self, String> {
        count::read(text)
    }
}

/// A number, or a percentage.
impl Argument for f64 {
    fn parse(text: &str) -> Result<Self, String> {
        let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        let number = number.trim().parse::<Self>();
        number
            .map(|number| number / whole)
            .or(Err("expected a number, such as 0.001 or 0.1%".into()))
    }
}

macro_rules! arguments {
    ($parse:ident: $($argument:ty),*) => {$(
        impl Argument for $argument {
            fn parse(text: &str) -> Result<Self, String> {
                $parse(text)
            }
        }
    )*};
}
arguments!(by_its_grammar: String, Deck, CardSet, Vary, Arms);
arguments!(by_name: GroupBy, Measure, Method, Breakdown, Game, Rules, Spacing);

fn by_its_grammar<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

/// One of an enum's variants, in either letter case.
fn by_name<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let name = text.to_ascii_lowercase();
    T::deserialize(StrDeserializer::<ValueError>::new(&name)).map_err(|error| {
        let message = error.to_string().replace('`', "");
        message.rfind("expected").map_or(&message[..], |start| &message[start..]).into()
    })
}
