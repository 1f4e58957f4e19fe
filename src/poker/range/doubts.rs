//! Forms that tools, or people, read in different ways. Each is refused with both its spellings.

use super::signs::Number;
use crate::poker::Error;

/// The most characters of a user's text that an error repeats.
pub(super) const QUOTED: usize = 40;

/// The end of `text`, which is where a weight or a suffix stands.
fn end_of(text: &str) -> String {
    match text.char_indices().rev().nth(QUOTED) {
        Some((at, _)) => format!("...{}", &text[at..]),
        None => text.into(),
    }
}

/// The refusal of `typed`, which `could_be` two things.
pub(super) fn refusal(typed: &str, could_be: &str, spellings: [&str; 2]) -> Error {
    let [typed, one, other] = [typed, spellings[0], spellings[1]].map(end_of);
    Error::Notation(format!("{typed} could be {could_be}; write {one} or {other}"))
}

/// The refusal of `typed`, whose weight after `@` is below what all its hands have already.
pub(super) fn does_nothing(typed: &str) -> Error {
    let (hands, _) = typed.rsplit_once('@').unwrap_or((typed, ""));
    let [typed, hands] = [typed, hands].map(end_of);
    Error::Notation(format!(
        "{typed} would do nothing, since with @ the largest weight wins; take its hands out of the \
         earlier terms with !{hands}, or give the weight after a colon, from 0 to 1, where the last \
         one wins"
    ))
}

/// The refusal of a range whose `text` leaves nothing to deal.
pub(super) fn holds_no_hand(text: &str) -> Error {
    Error::Notation(format!("the range {:?} holds no hand", end_of(text)))
}

/// The weights of a range that are in percent, though they have no `%`. Other tools take those of
/// 1 or less for shares, so only a larger one beside them settles what they are.
#[derive(Default)]
pub(super) struct BareWeights {
    first_small: Option<Error>,
    has_large: bool,
}

impl BareWeights {
    /// Whether this weight of some `hands` is one of the small ones.
    pub fn add(&mut self, typed: &str, hands: &str, Number { value, is_percent }: Number) -> bool {
        self.has_large |= !is_percent && value > 1.0;
        let is_small = !is_percent && value > 0.0 && value <= 1.0;
        if is_small && self.first_small.is_none() {
            let as_share = if value == 1.0 { hands.into() } else { format!("{hands}:{value}") };
            let spellings = [&as_share[..], &format!("{hands}@{value}%")];
            self.first_small = Some(refusal(typed, "a share or a percentage", spellings));
        }
        is_small
    }

    pub fn check(self) -> Result<(), Error> {
        self.first_small.filter(|_| !self.has_large).map_or(Ok(()), Err)
    }
}

/// The refusal of a comma between `item` and the text `after` it, if it could be a decimal comma:
/// `AA:0,75`, `AA@37,25` or `33,5%`. A pair after a percentage is taken for one, as in `AA@50,99`.
pub(super) fn decimal_comma(item: &str, after: &str) -> Option<Error> {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let hands = item.trim_end_matches(is_digit);
    let whole = &item[hands.len()..];
    let rest = after.trim_start_matches(is_digit);
    let digits = &after[..after.len() - rest.len()];
    if whole.is_empty() || digits.is_empty() {
        return None;
    }
    let is_percent = rest.starts_with('%');
    let ends_the_item = rest.trim_start().is_empty()
        || rest.starts_with(|sign: char| sign.is_whitespace() || ",;)}[\"'".contains(sign));
    let is_a_hand = digits.len() > 2 || matches!(digits.as_bytes(), [one, other] if one == other);
    let is_doubtful = match hands.trim_end().chars().last() {
        None | Some(':' | '@') if is_percent => true,
        Some(':' | '@') if whole == "0" => ends_the_item,
        Some('@') => ends_the_item && (!is_a_hand || digits == whole),
        _ => false,
    };
    let end = &after[..digits.len() + usize::from(is_percent)];
    is_doubtful.then(|| {
        let spellings = [&format!("{item}.{end}")[..], &format!("{item}, {end}")];
        refusal(&format!("{item},{end}"), "a number with a decimal comma, or two terms", spellings)
    })
}
