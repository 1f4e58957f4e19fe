//! Camicia deals from a file: one a line, as JSON objects, or in a column of a table.

use super::{DELIMITERS, Line, Source, cells, excerpt, is_filler};
use crate::camicia::{Card, Deal, Hand, Notation};
use crate::failure::Result;
use serde_json::Value;
use std::collections::VecDeque;

const MAX_JSON_DEPTH: usize = 32;
const MAX_JSON_BYTES: usize = 1 << 22;
/// The most lines of title above a table's header.
const MAX_TITLE: usize = 10;

pub struct Entry {
    pub deal: Deal,
    pub line: u64,
    pub is_json: bool,
}

/// Where the deals of a table are: in one column, or a hand in each of two.
struct Table {
    delimiter: u8,
    columns: Vec<usize>,
}

pub struct Deals<'a> {
    pub source: Source<'a>,
    notation: Option<Notation>,
    table: Option<Table>,
    /// The rest of a JSON text that held several games.
    waiting: VecDeque<(u64, Value)>,
    cases: u64,
}

/// A name without its case, spaces or underscores.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(['_', ' ', '-'], "")
}

impl Table {
    fn from_header(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().filter(|&delimiter| delimiter != b' ').find_map(|delimiter| {
            let names: Vec<_> = cells(line, delimiter).iter().map(|name| plain(name)).collect();
            let find = |wanted: &[&str]| {
                wanted
                    .iter()
                    .map(|wanted| names.iter().position(|name| name == wanted))
                    .collect::<Option<_>>()
            };
            Some(Self {
                delimiter,
                columns: find(&["deal"]).or_else(|| find(&["playera", "playerb"]))?,
            })
        })
    }
}

impl<'a> Deals<'a> {
    pub fn new(source: Source<'a>, notation: Option<Notation>) -> Self {
        Self { source, notation, table: None, waiting: VecDeque::new(), cases: 0 }
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        let (line, is_json, deal) = loop {
            if let Some((line, game)) = self.waiting.pop_front() {
                break (line, true, read_game(&game));
            }
            let Some(line) = self.source.next_line()? else { return Ok(None) };
            let (number, text) = (line.number, line.text.trim());
            let is_comment = (text.starts_with('#') || text.starts_with("//"))
                && match &self.table {
                    Some(table) => cells(text, table.delimiter).len() == 1,
                    None => Table::from_header(text).is_none(),
                };
            if is_comment || is_filler(text) {
                continue;
            } else if text.starts_with('{')
                || text
                    .strip_prefix('[')
                    .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('{'))
            {
                self.read_json(line)?;
            } else if let Some(deal) = self.read_line(line)? {
                break (number, false, deal);
            }
        };
        self.cases += 1;
        let deal = deal
            .map_err(|fault| self.source.fault_at(line, format!("case {}: {fault}", self.cases)))?;
        Ok(Some(Entry { deal, line, is_json }))
    }

    /// The deal on a line, or `None` if the line was a table's header or led to one.
    fn read_line(
        &mut self,
        Line { mut text, .. }: Line,
    ) -> Result<Option<std::result::Result<Deal, String>>> {
        let is_open = |text: &str, in_table: bool| {
            if in_table {
                text.matches('"').count() % 2 == 1
            } else {
                text.trim_start().starts_with("1:") && !text.contains("2:")
            }
        };
        for _ in 0..MAX_TITLE {
            if is_open(&text, self.table.is_some())
                && let Some(next) = self.source.next_line()?
            {
                text = format!("{text} {}", next.text);
            }
        }
        let hands = self.table.as_ref().map(|Table { delimiter, columns }| {
            let cells = cells(&text, *delimiter);
            columns
                .iter()
                .map(|&column| cells.get(column).map_or("", String::as_str))
                .collect::<Vec<_>>()
                .join("/")
        });
        let deal = Notation::read(hands.as_ref().unwrap_or(&text), self.notation)
            .map_err(|error| error.to_string());
        if deal.is_ok() {
            return Ok(Some(deal));
        }
        // Only before the first deal can a line that is none be a title.
        for _ in 0..if self.cases == 0 && self.table.is_none() { MAX_TITLE } else { 0 } {
            let is_a_deal = Notation::read(&text, self.notation).is_ok();
            if is_a_deal || Table::from_header(&text).is_some() || self.source.may_wait() {
                break;
            }
            text = self.source.next_line()?.map(|line| line.text).unwrap_or_default();
        }
        Ok(Table::from_header(&text)
            .map(|table| self.table = Some(table))
            .is_none()
            .then_some(deal))
    }

    /// Reads lines until their brackets close, and queues the games in them.
    fn read_json(&mut self, first: Line) -> Result<()> {
        let (start, case) = (first.number, self.cases + 1);
        let (mut json, mut nesting, mut line) = (String::new(), Nesting::default(), Some(first));
        let mut last = start;
        while let Some(Line { number, text }) = line {
            json.extend(std::iter::repeat_n(
                '\n',
                (number - last).min(MAX_JSON_BYTES as u64) as usize,
            ));
            json.push_str(&text);
            last = number;
            if !text.bytes().all(|byte| nesting.pass(byte)) || json.len() > MAX_JSON_BYTES {
                let limits = format!("{MAX_JSON_DEPTH} levels deep or {MAX_JSON_BYTES} bytes long");
                return Err(self.source.fault_at(
                    number,
                    format!("case {case}: the JSON is past the limit of {limits}"),
                ));
            }
            line = if nesting.depth > 0 { self.source.next_line()? } else { None };
        }
        for value in
            serde_json::Deserializer::from_str(json.trim_end().trim_end_matches(',')).into_iter()
        {
            match value {
                Ok(Value::Array(games)) => {
                    self.waiting.extend(games.into_iter().map(|game| (start, game)))
                }
                Ok(game) => self.waiting.push_back((start, game)),
                Err(error) => {
                    let (message, line) =
                        (error.to_string(), start + error.line().saturating_sub(1) as u64);
                    let cause = message.split(" at line ").next().unwrap_or_default();
                    return Err(self.source.fault_at(
                        line,
                        format!("case {case}: bad JSON at column {}: {cause}", error.column()),
                    ));
                }
            }
        }
        Ok(())
    }
}

/// How deep in brackets a JSON text is so far.
#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    after_backslash: bool,
}

impl Nesting {
    /// Returns whether the depth is still within the limit.
    fn pass(&mut self, byte: u8) -> bool {
        match (std::mem::take(&mut self.after_backslash), self.in_string, byte) {
            (false, true, b'\\') => self.after_backslash = true,
            (false, _, b'"') => self.in_string = !self.in_string,
            (_, false, b'{' | b'[') => self.depth += 1,
            (_, false, b'}' | b']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth <= MAX_JSON_DEPTH
    }
}

fn read_game(game: &Value) -> std::result::Result<Deal, String> {
    let hand = |key: &str| {
        let mut values = game
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| plain(name) == plain(key))
            .map(|(_, value)| value);
        let cards = match (values.next(), values.next()) {
            (Some(Value::Array(cards)), None) => cards.iter().map(read_card).collect(),
            (Some(Value::String(text)), None) => {
                text.parse::<Hand>().map(|hand| hand.to_vec()).map_err(|error| error.to_string())
            }
            _ => Err("expected it once, as a list of cards".to_owned()),
        };
        cards.map_err(|fault| format!("{key}: {fault}"))
    };
    Deal::new(&hand("playerA")?, &hand("playerB")?).map_err(|error| error.to_string())
}

fn read_card(card: &Value) -> std::result::Result<Card, String> {
    let text = card.as_str().map_or_else(|| card.to_string(), str::to_owned);
    let parsed = text.parse().ok().filter(|_| card.is_string() || card.is_number());
    parsed
        .ok_or_else(|| format!("{} is not a card; expected 2 to 10, J, Q, K or A", excerpt(&text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<String>> {
        let mut deals = Deals::new(Source::new("f", text.as_bytes()), None);
        std::iter::from_fn(|| deals.next_entry().transpose())
            .map(|entry| Ok(entry?.deal.to_string()))
            .collect()
    }

    #[test]
    fn every_kind_of_file_gives_the_same_deals() {
        let files = [
            "# two deals\nJ-/-Q\n\n1: K\n2: --",
            "rank,cards,tricks,deal\n1,5,2,J./.Q\n2,3,1,K/..\n",
            "Best games;;\n;;\n\"Deal\";note\n\"J./.Q\";\"one\ntwo\"\n;\nK/..;\n",
            "#,deal\n# a comment\n#1,J./.Q\n#DIV/0!,K/..\n",
            "player_b\tplayer_a\n-Q\tJ-\n--\tK\n",
            "{\"playerA\": [\"J\", 10],\n\n \"playerB\": [\"2\", \"q\"], \"note\": \"}\\\"\"}\n{\"player_a\":\"K\",\"player_b\":[3,4]}",
            "[\n{\"playerA\":\"J-\",\"playerB\":\"-Q\"},\n{\"playerA\":\"K\",\"playerB\":\"--\"}\n]",
        ];
        for file in files {
            assert_eq!(read(file).unwrap(), ["J-/-Q", "K/--"], "{file}");
        }
    }

    #[test]
    fn errors_name_the_line_the_case_and_the_token() {
        let deep = format!("{{\"playerA\":{}", "[".repeat(40));
        let cases = [
            ("J/Q\n\nJ/-X-", "f, line 3: case 2: \"X\" in \"-X-\""),
            ("title\nJ/Q", "f, line 1: case 1: \"i\""),
            (
                "{\"playerA\":[\"J\"],\"playerB\":[\"23\"]}",
                "f, line 1: case 1: playerB: \"23\" is not a card",
            ),
            ("J/Q\n{\"playerA\":\n\n[J]}", "f, line 4: case 2: bad JSON"),
            (&deep, "f, line 1: case 1: the JSON is past the limit"),
        ];
        for (file, start) in cases {
            let error = read(file).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
