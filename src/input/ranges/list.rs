//! A table with a row for each hand: under a header, or else as `hand,weight` or `hand,weight,value`.

use super::notation::FileNotation;
use super::{MAX_RANGE, monker, typed};
use crate::engine::stats::thousands;
use crate::input::header::{Fit, Header};
use crate::input::separator::Separator;
use crate::input::sheet::{Row, Sheet};
use crate::input::text::{excerpt, is_numeric, is_one_of, not_a, number};
use crate::input::totals::is_total;
use crate::input::{Result, Source};
use crate::poker::range::weight::GREATEST_SHARE;
use crate::poker::{Game, Range};

const HANDS: [&str; 7] = ["combo", "combos", "hand", "hands", "cards", "hole cards", "range"];
const WEIGHTS: [&str; 7] =
    ["weight", "weights", "frequency", "freq", "share", "probability", "prob"];
/// What solvers add to each hand. It has no part in a range.
const VALUES: [&str; 2] = ["ev", "value"];
/// A hand, its weight and its value.
const MOST_UNNAMED_COLUMNS: usize = 3;

/// The header of a list, or its first row if it has none. `None` for a range as it would be typed.
pub fn find_header(source: &mut Source) -> Result<Option<Header>> {
    let named = Header::find(source, |header| {
        let has_weights = header.names.iter().any(|name| is_of_weights(name));
        // Any title can be cut at blanks.
        let could_be = has_weights || header.separator != Separator::Blanks;
        let fits = could_be && has_names(header);
        Fit { score: usize::from(fits), is_sure: fits && has_weights }
    })?;
    if named.is_some() {
        return Ok(named);
    }
    Header::at(source, 0, |row| Fit { score: usize::from(starts_a_list(row)), is_sure: true })
}

fn has_names(header: &Header) -> bool {
    header.names.iter().any(|name| is_one_of(name, &HANDS))
}

fn is_of_weights(name: &str) -> bool {
    is_one_of(name.trim_end_matches(['%', '(', ')', ' ']), &WEIGHTS)
}

/// Whether the second cell is a weight, and no term of a range such as `AA,22` or `AA:0,5`.
fn starts_a_list(first: &Header) -> bool {
    let [hands, weight, ..] = &first.names[..] else { return false };
    let has_own_weight = hands.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with([':', '@']);
    let is_like_the_next = first.below.get(1).is_some_and(|cell| is_numeric(cell))
        && first.names[1..first.width().max(1)].iter().all(|cell| is_numeric(cell));
    let could_be_term = could_be_hands(weight) || weight.ends_with('%');
    is_numeric(weight) && !has_own_weight && (!could_be_term || is_like_the_next)
}

/// Whether a number is also some ranks, as `75` is.
fn could_be_hands(number: &str) -> bool {
    number.bytes().all(|digit| matches!(digit, b'2'..=b'9'))
}

pub fn read(mut source: Source, header: Header, game: Game) -> Result<Range> {
    if header.width() == 1 {
        header.pass_titles(&mut source)?;
        source.next_line()?;
        return typed::read(source, game);
    }
    let mut sheet = Sheet::new(source, header, is_numeric)?;
    let columns = ListColumns::of(&sheet)?;
    let entries = entries(&mut sheet, &columns)?;

    let is_over_1 = |entry: &ListEntry| !entry.is_percent && entry.weight > GREATEST_SHARE;
    let are_percent = columns.are_percent || entries.iter().any(is_over_1);
    let are_monkers = entries.iter().any(|entry| monker::has_suited_cards(&entry.hands));
    let source = sheet.source();
    let mut notation = FileNotation::new(game);
    for ListEntry { line, mut hands, weight, is_percent } in entries {
        if are_monkers {
            let pattern =
                monker::pattern(&hands, game).map_err(|error| source.fault_at(line, error))?;
            hands = pattern.unwrap_or(hands);
        }
        let share = if are_percent || is_percent { weight / 100.0 } else { weight };
        notation.add_weighted(source, line, &hands, share)?;
    }
    notation.short_range(source)
}

fn entries(sheet: &mut Sheet, columns: &ListColumns) -> Result<Vec<ListEntry>> {
    let mut first = Some(Row { line: sheet.header.line, cells: sheet.header.names.clone() });
    first.take_if(|_| columns.are_named);
    let (mut entries, mut bytes) = (Vec::new(), 0);
    let mut could_be_typed = !columns.are_named;
    while let Some(row) = first.take().map_or_else(|| sheet.next_row(), |row| Ok(Some(row)))? {
        if row.could_be_comment() {
            sheet.pass_comment(&row);
        } else if is_total(row.cell(columns.hands)) {
            sheet.source().note_at(row.line, "the row of totals is passed over");
        } else {
            could_be_typed &= could_be_hands(row.cell(1));
            bytes += row.cell(columns.hands).len();
            if bytes > MAX_RANGE {
                let most = thousands(MAX_RANGE);
                return Err(
                    sheet.fault(&row, format!("the range is past the limit of {most} bytes"))
                );
            }
            entries.push(columns.entry(&row).map_err(|fault| sheet.fault(&row, fault))?);
        }
    }
    if could_be_typed {
        let fault = format!(
            "{} could be a weight in percent, or more hands; put the header hand,weight above it, or \
             the whole range on one line",
            sheet.header.names[1]
        );
        return Err(sheet.source().fault_at(sheet.header.line, fault));
    }
    Ok(entries)
}

struct ListEntry {
    line: u64,
    hands: String,
    weight: f64,
    /// Whether `%` follows the weight.
    is_percent: bool,
}

struct ListColumns {
    hands: usize,
    weights: Option<usize>,
    width: usize,
    are_named: bool,
    /// Whether the header says that the weights are in percent.
    are_percent: bool,
}

impl ListColumns {
    fn of(sheet: &Sheet) -> Result<Self> {
        let (header, width) = (&sheet.header, sheet.header.width());
        let fault = |fault: &str| Err(sheet.source().fault_at(header.line, fault));
        if !has_names(header) {
            if width > MOST_UNNAMED_COLUMNS {
                return fault("so many columns need a header that names the hand and the weight");
            }
            return Ok(Self {
                hands: 0,
                weights: Some(1),
                width,
                are_named: false,
                are_percent: false,
            });
        }
        let called = |is_it: fn(&str) -> bool| {
            Vec::from_iter((0..width).filter(|&column| is_it(&header.names[column])))
        };
        let has_numbers = |hands| {
            (0..width).any(|column| {
                column != hands && header.below.get(column).is_some_and(|cell| is_numeric(cell))
            })
        };
        let (hands, weights) =
            match (&called(|name| is_one_of(name, &HANDS))[..], &called(is_of_weights)[..]) {
                (&[hands], &[weights]) => (hands, Some(weights)),
                (&[hands], []) if !has_numbers(hands) => (hands, None),
                ([_], []) => {
                    return fault("no column is called weight; rename one, or keep only the hands");
                }
                ([_], _) => {
                    return fault("several columns could hold the weights; rename all but one");
                }
                _ => return fault("several columns could hold the hands; rename all but one"),
            };
        for column in (0..width).filter(|&column| column != hands && Some(column) != weights) {
            if !is_one_of(&header.names[column], &VALUES) {
                sheet.pass_column(column, "as it holds neither the hands nor their weights");
            }
        }
        let are_percent = weights.is_some_and(|column| header.names[column].contains('%'));
        Ok(Self { hands, weights, width, are_named: true, are_percent })
    }

    fn entry(&self, row: &Row) -> Result<ListEntry, String> {
        let width = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let hands = row.cell(self.hands);
        if width > self.width || !self.are_named && width < self.width {
            return Err(format!(
                "the row has {width} cells, and not {}; if a weight has a decimal comma, write a point",
                self.width
            ));
        } else if hands.is_empty() {
            return Err("the row has no hand".into());
        } else if !self.are_named && width > 2 && !is_numeric(row.cell(2)) {
            return Err(format!("{} follows a weight; give each hand a row", excerpt(row.cell(2))));
        }
        let cell = self.weights.map_or("1", |column| row.cell(column));
        let percent = cell.strip_suffix('%');
        let Some(weight) =
            number(percent.unwrap_or(cell)).filter(|weight| (0.0..=100.0).contains(weight))
        else {
            return Err(format!(
                "{} {}",
                excerpt(cell),
                not_a("a weight", cell, "0 to 1, or 0% to 100%")
            ));
        };
        Ok(ListEntry { line: row.line, hands: hands.into(), weight, is_percent: percent.is_some() })
    }
}
