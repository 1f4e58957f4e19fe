//! A table with a column of deals, or two of hands.

use crate::camicia::notation::{is_whole_deck, seat_named};
use crate::camicia::{Hand, Seat};
use crate::input::header::{Fit, Header};
use crate::input::separator::Separator;
use crate::input::sheet::{Row, Sheet};
use crate::input::text::{excerpt, is_same_name, is_spreadsheet_error, listed};
use crate::input::{Result, Source};

pub(super) struct DealTable<'a> {
    pub rows: Sheet<'a>,
    /// The one with the deals, or the two with the hands.
    pub columns: Vec<usize>,
}

impl<'a> DealTable<'a> {
    /// Takes `source` if a table starts on its next line, which `is_header`, or else under titles.
    pub fn find(
        source: &mut Source<'a>,
        column: Option<&str>,
        is_header: bool,
    ) -> Result<Option<Self>> {
        let fit = |header: &Header| {
            let score = usize::from(deal_columns(&header.names, column).is_some());
            Fit { score, is_sure: header.separator != Separator::Blanks }
        };
        let header = if is_header { Header::at(source, 0, fit) } else { Header::find(source, fit) };
        let Some(header) = header? else { return Ok(None) };
        let Some(columns) = deal_columns(&header.names, column) else { return Ok(None) };
        for above in 0.. {
            match source.peek_line(above)?.filter(|line| line.number < header.line) {
                Some(line) if is_plainly_a_deal(&line.text) => return Ok(None),
                Some(_) => {}
                None => break,
            }
        }
        let is_repeated =
            |name: &&String| header.names.iter().filter(|other| other == name).count() > 1;
        if let Some(name) = columns.iter().map(|&column| &header.names[column]).find(is_repeated) {
            let fault = format!("the column {} comes twice", excerpt(name));
            return Err(source.fault_at(header.line, fault));
        }
        let rows = Sheet::new(std::mem::take(source), header, is_plainly_a_deal)?;
        Ok(Some(Self { rows, columns }))
    }

    /// The text of a row's deal.
    pub fn text_of(&self, row: &Row) -> Result<String, String> {
        let header = &self.rows.header;
        let width = header.names.len();
        let is_cut_short = match header.separator {
            Separator::Blanks => {
                row.cells.len() != width
                    || self.columns.len() == 1 && !is_plainly_a_deal(row.cell(self.columns[0]))
            }
            _ => row.cells.len() > width && self.runs_on(row),
        };
        if is_cut_short {
            return Err("the row does not line up with the header; put quotes round a deal that \
                        holds the separator"
                .into());
        }
        let mut cells = Vec::new();
        for &column in &self.columns {
            match row.cell(column) {
                "" => {
                    return Err(format!(
                        "the row has nothing under {}",
                        excerpt(&header.names[column])
                    ));
                }
                cell if is_spreadsheet_error(cell) => return Ok(cell.into()),
                cell => cells.push(cell),
            }
        }
        Ok(cells.join("/"))
    }

    /// Whether the cell after a deal's could be more of its cards.
    fn runs_on(&self, row: &Row) -> bool {
        let next = self.columns.iter().max().map_or(0, |last| last + 1);
        let has_extra =
            row.cells[self.rows.header.names.len()..].iter().any(|cell| !cell.is_empty());
        has_extra && row.cell(next).split('/').all(|cards| cards.parse::<Hand>().is_ok())
    }
}

pub(super) fn could_be_header(text: &str, column: Option<&str>) -> bool {
    let cells = text.split([',', ';', '\t', '|']).map(|cell| cell.trim_matches([' ', '"']));
    deal_columns(&cells.map(str::to_owned).collect::<Vec<_>>(), column).is_some()
}

/// Adds to the `fault` of the next line what can be done if it was meant to head a table.
pub(super) fn why_no_table(
    source: &mut Source,
    column: Option<&str>,
    fault: String,
) -> Result<String> {
    let names = Header::find_by_shape(source)?.map(|header| header.names).unwrap_or_default();
    let columns = listed(&names);
    let is_cards = |name: &String| name.parse::<Hand>().is_ok() || is_plainly_a_deal(name);
    Ok(match column {
        Some(name) => format!("there is no column {}; the columns are {columns}", excerpt(name)),
        None if names.len() > 1 && !names.iter().any(is_cards) => format!(
            "none of the columns {columns} is named deal; rename one, or give camicia play --column \
             NAME"
        ),
        None => {
            format!("{fault}. If the line is a header, name it deal; if a title, start it with #")
        }
    })
}

/// The column that is `wanted` or named `deal`, or else the two with the hands.
fn deal_columns(names: &[String], wanted: Option<&str>) -> Option<Vec<usize>> {
    let name = wanted.unwrap_or("deal");
    let exact = names.iter().position(|other| other == name);
    if let Some(column) = exact.or_else(|| names.iter().position(|other| is_same_name(other, name)))
    {
        return Some(vec![column]);
    }
    // A lone `a` or `1` names a hand in a label, but anything in a header.
    let hand =
        |seat| names.iter().position(|name| name.len() > 1 && seat_named(name) == Some(seat));
    if wanted.is_some() { None } else { Some(vec![hand(Seat::A)?, hand(Seat::B)?]) }
}

/// Whether text is a deal that no title, date or note could be.
fn is_plainly_a_deal(text: &str) -> bool {
    let has_hands = text.contains('/') && text.contains(['-', '.', 'J', 'Q', 'K', 'A']);
    text.parse().is_ok_and(|deal| has_hands || is_whole_deck(&deal))
}
