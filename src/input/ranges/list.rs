//! A table with a row for each hand: under a header, or else as `hand,weight` or `hand,weight,value`.

use super::columns::{ListColumns, ListEntry, has_names, is_of_weights};
use super::doubts::{DecimalCommas, SeveralRanges};
use super::notation::FileNotation;
use super::{MAX_RANGE, monker};
use crate::engine::stats::thousands;
use crate::input::header::{Fit, Header};
use crate::input::separator::Separator;
use crate::input::sheet::{Row, Sheet};
use crate::input::text::is_numeric;
use crate::input::totals::is_total;
use crate::input::{Result, Source};
use crate::poker::range::weight::GREATEST_SHARE;
use crate::poker::{Game, Range};

/// A header of several columns, of which one is that of the hands.
pub fn named_header(source: &mut Source) -> Result<Option<Header>> {
    Header::find(source, |header| {
        let has_weights = header.names.iter().any(|name| is_of_weights(name));
        // Any title can be cut at blanks.
        let has_columns = header.width() > 1 && header.separator != Separator::Blanks;
        let fits = has_names(header) && (has_weights || has_columns);
        Fit { score: usize::from(fits), is_sure: fits && has_weights }
    })
}

/// The next line, cut into its cells, if it starts a list without a header.
pub fn first_row(source: &mut Source) -> Result<Option<Header>> {
    Header::at(source, 0, |row| Fit { score: usize::from(starts_a_list(row)), is_sure: true })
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

/// Reads the list under a `header`, or from a first row on.
pub fn read(source: Source, header: Header, game: Game) -> Result<Range> {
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
    let mut decimal_commas = DecimalCommas::new(&sheet.header, columns);
    let mut several_ranges = SeveralRanges::new(&sheet.header, columns);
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
            decimal_commas.see(&row);
            several_ranges.check(&row).map_err(|fault| sheet.fault(&row, fault))?;
        }
    }
    if let Some((line, fault)) = decimal_commas.fault() {
        return Err(sheet.source().fault_at(line, fault));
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
