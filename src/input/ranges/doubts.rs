//! Lists whose rows are each sound, but which could mean something else as a whole.

use super::columns::{ListColumns, is_of_actions};
use crate::input::header::Header;
use crate::input::separator::Separator;
use crate::input::sheet::Row;
use crate::input::text::excerpt;
use rustc_hash::FxHashMap;

/// Finds weights that a comma may have cut in two, as in `KK,0,5`.
pub struct DecimalCommas {
    /// The column of the weights, for as long as every row allows that reading.
    weights: Option<usize>,
    /// The cells that a header promises. Rows that all have so many were not cut.
    named_width: Option<usize>,
    /// The first row that would then have another weight, and that weight.
    first: Option<(u64, String)>,
}

impl DecimalCommas {
    pub fn new(header: &Header, columns: &ListColumns) -> Self {
        Self {
            weights: columns.weights.filter(|_| header.separator == Separator::Mark(b',')),
            named_width: columns.are_named.then_some(columns.width),
            first: None,
        }
    }

    pub fn see(&mut self, row: &Row) {
        let Some(column) = self.weights else { return };
        let (whole, decimals) = (row.cell(column), row.cell(column + 1));
        self.named_width.take_if(|width| row.cells.len() < *width);
        if !whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit()) {
            self.weights = None;
        } else if self.first.is_none() && whole != "1" && !decimals.trim_matches('0').is_empty() {
            self.first = Some((row.line, format!("{whole},{decimals}")));
        }
    }

    /// The line and the cause of a refusal, once all the rows are seen.
    pub fn fault(self) -> Option<(u64, String)> {
        let is_in_doubt = self.weights.is_some() && self.named_width.is_none();
        let (line, weight) = self.first.filter(|_| is_in_doubt)?;
        let fault = format!(
            "{weight} could be one weight, or a weight and a value; write a decimal point, or give \
             every row a value and the list the header hand,weight,ev"
        );
        Some((line, fault))
    }
}

/// Finds a list that holds a range for each action, seat or the like.
pub struct SeveralRanges {
    hands: usize,
    notes: Vec<usize>,
    actions: Option<usize>,
    first_action: Option<String>,
    /// The line and the notes of each hand so far.
    seen: FxHashMap<String, (u64, String)>,
}

impl SeveralRanges {
    pub fn new(header: &Header, columns: &ListColumns) -> Self {
        Self {
            hands: columns.hands,
            notes: columns.notes.clone(),
            actions: columns.notes.iter().copied().find(|&note| is_of_actions(&header.names[note])),
            first_action: None,
            seen: FxHashMap::default(),
        }
    }

    pub fn check(&mut self, row: &Row) -> Result<(), String> {
        const REMEDY: &str = "so the list holds several ranges; keep only the rows of one";

        if self.notes.is_empty() {
            return Ok(());
        }
        if let Some(action) = self.actions.map(|column| row.cell(column)) {
            let first = self.first_action.get_or_insert_with(|| action.into());
            if !first.eq_ignore_ascii_case(action) {
                let [action, first] = [action, first].map(excerpt);
                return Err(format!("{action} is another action than {first}, {REMEDY}"));
            }
        }
        let hands = row.cell(self.hands);
        let notes = Vec::from_iter(self.notes.iter().map(|&note| row.cell(note))).join("\n");
        match self.seen.get(hands) {
            Some((line, theirs)) if *theirs != notes => Err(format!(
                "{} is also on line {line}, with other notes, {REMEDY}",
                excerpt(hands)
            )),
            _ => {
                self.seen.insert(hands.into(), (row.line, notes));
                Ok(())
            }
        }
    }
}
