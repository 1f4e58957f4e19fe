//! A row for each hand that is given.

use super::batches::in_batches;
use super::{Error, Result};
use crate::engine::stats::thousands;
use crate::input::Source;
use crate::input::hands::{HandFile, HandParser, Spelling};
use crate::poker::{
    Appraiser, Card, Game, GivenHand, HandShape, HandStore, Low, Rules, Strength, standings,
};
use crate::report::Format;
use crate::report::poker::eval::{HandRow, HandRows, RankedAmong};
use std::collections::TryReserveError;
use std::io::Write;

/// The hands that are written together.
const BATCH: usize = 1 << 12;

/// Names and ranks hands of poker and writes a row for each, as `tahur poker eval` does.
///
/// ```
/// use tahur::input::hands::Spelling;
/// use tahur::judge::Eval;
/// use tahur::poker::Rules;
/// use tahur::report::Format;
///
/// let eval = Eval::new(Rules::Standard, Spelling::English);
/// let mut rows = Vec::new();
/// eval.write_texts(&["Ah2c3d4s5h", "2c2d7h7s7dKs"], Format::Csv, &mut rows)?;
/// assert!(String::from_utf8(rows)?.contains("\n2,straight,5h 4s 3d 2c Ah,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Eval {
    game: Game,
    board: Vec<Card>,
    rules: Rules,
    spelling: Spelling,
    seats: Option<usize>,
    columns: Vec<String>,
}

/// Lines of hands, from a file or from texts.
trait HandLines: Send {
    /// The number of the next line, and its hands.
    fn next_line(&mut self) -> Result<Option<(u64, &[GivenHand])>>;

    /// Whether the next line may have yet to come.
    fn may_wait(&self) -> bool;
}

impl Eval {
    /// The most hands that are ranked together. Each takes 10 bytes, or 14 with its own board of
    /// Omaha.
    pub const MAX_HANDS: usize = 100_000_000;

    /// Ranks all the hands together, with one on each line.
    pub fn new(rules: Rules, spelling: Spelling) -> Self {
        Self {
            game: Game::Holdem,
            board: Vec::new(),
            rules,
            spelling,
            seats: None,
            columns: Vec::new(),
        }
    }

    /// Ranks each line by itself, as so many hands of equal size. There may be any number of lines.
    pub fn showdowns(self, seats: usize) -> Self {
        Self { seats: Some(seats), ..self }
    }

    /// Takes the cards of a file from the columns of these names.
    pub fn columns(self, columns: Vec<String>) -> Self {
        Self { columns, ..self }
    }

    /// Values the hands as `game` does. In Omaha a hand is its hole cards, and then a board of three
    /// to five.
    pub fn game(self, game: Game) -> Self {
        Self { game, ..self }
    }

    /// Values the hands on this board of three to five cards. They are then hole cards alone.
    pub fn board(self, board: Vec<Card>) -> Self {
        Self { board, ..self }
    }

    /// Writes the rows of a file.
    pub fn write_file(
        &self,
        source: Source,
        format: Format,
        output: &mut (dyn Write + Send),
    ) -> Result<()> {
        let appraiser = self.appraiser()?;
        let file = HandFile::new(source, self.spelling, self.seats, &self.columns)?;
        self.write(&appraiser, &mut file.shaped(appraiser.shape), format, output)
    }

    /// Writes the rows of `texts`, each of which stands for a line.
    pub fn write_texts(
        &self,
        texts: &[impl AsRef<str>],
        format: Format,
        output: &mut (dyn Write + Send),
    ) -> Result<()> {
        let appraiser = self.appraiser()?;
        let mut texts = HandTexts {
            texts: texts.iter().map(AsRef::as_ref).collect(),
            read: 0,
            eval: self,
            fewest_cards: *appraiser.shape.sizes().start(),
            parser: HandParser::new(self.spelling, appraiser.shape, self.seats),
        };
        self.write(&appraiser, &mut texts, format, output)
    }

    fn appraiser(&self) -> Result<Appraiser> {
        let appraiser = Appraiser::new(self.game, &self.board, self.rules);
        appraiser.map_err(|cause| Error::Refused(cause.to_string()))
    }

    fn write(
        &self,
        appraiser: &Appraiser,
        lines: &mut dyn HandLines,
        format: Format,
        output: &mut (dyn Write + Send),
    ) -> Result<()> {
        let rows = |among| HandRows::new(appraiser, among, self.spelling.notation(), format);
        if let Some(seats) = self.seats {
            let read = &mut |batch: &mut _| read_showdowns(lines, batch);
            let rank = |hands: &mut [HandRow]| rank_showdowns(appraiser, hands, seats);
            return write_rows(&rows(RankedAmong::Showdown), read, &rank, output);
        }
        let hands = read_all(&appraiser.shape, lines)?;
        let mut strengths = Vec::new();
        strengths.try_reserve_exact(hands.len()).map_err(no_memory)?;
        strengths.extend(hands.iter().map(|hand| appraiser.strength(&hand)));
        let mut places = PlaceCounts::of(strengths.iter().copied(), self.rules);
        let lows = hands.iter().take_while(|_| self.game.has_low());
        let mut low_places =
            PlaceCounts::of(lows.map(|hand| Low::strength(appraiser.low(&hand))), self.rules);

        let mut batches = (0..).step_by(BATCH).zip(strengths.chunks(BATCH));
        let read = &mut |batch: &mut Vec<_>| {
            let (first, strengths) = batches.next().unwrap_or_default();
            batch.extend((first..).zip(strengths).map(|(nth, &strength)| HandRow {
                strength,
                rank: places.next(strength),
                ..HandRow::unranked(0, 0, hands.get(nth))
            }));
            for hand in batch.iter_mut().take_while(|_| self.game.has_low()) {
                hand.low = appraiser.low(&hand.given);
                hand.low_rank = low_places.next(Low::strength(hand.low));
            }
            Ok(())
        };
        write_rows(&rows(RankedAmong::All(hands.len())), read, &|_| {}, output)
    }
}

/// Input that is bad from its start gets not even a header.
fn write_rows(
    rows: &HandRows,
    read: &mut (dyn FnMut(&mut Vec<HandRow>) -> Result<()> + Send),
    rank: &(dyn Fn(&mut [HandRow]) + Sync),
    output: &mut (dyn Write + Send),
) -> Result<()> {
    let mut has_rows = false;
    let text_of = |hands: &mut [HandRow], is_first| {
        rank(hands);
        rows.piece(hands, is_first).into_text()
    };
    let written = in_batches(read, &text_of, &mut |_, text| {
        has_rows = true;
        output.write_all(&text)?;
        Ok(output.flush()?)
    });
    if written.is_err() && !has_rows {
        return written;
    }
    let finished = output.write_all(&rows.piece(&[], !has_rows).into_last_text());
    written.and(finished.map_err(Error::from))
}

/// Fills a `batch` with the hands of the next line, and of those that can follow it without a wait.
/// They are yet to be valued and ranked.
fn read_showdowns(lines: &mut dyn HandLines, batch: &mut Vec<HandRow>) -> Result<()> {
    while (batch.is_empty() || batch.len() < BATCH && !lines.may_wait())
        && let Some((line, hands)) = lines.next_line()?
    {
        for (seat, &given) in (1..).zip(hands) {
            batch.push(HandRow::unranked(line, seat, given));
        }
    }
    Ok(())
}

fn rank_showdowns(appraiser: &Appraiser, hands: &mut [HandRow], seats: usize) {
    let strengths: Vec<_> = hands.iter().map(|hand| appraiser.strength(&hand.given)).collect();
    for (hands, strengths) in hands.chunks_mut(seats).zip(strengths.chunks(seats)) {
        for (nth, rank) in standings(strengths, appraiser.rules).enumerate() {
            hands[nth].rank = rank as u32;
            hands[nth].strength = strengths[nth];
        }
        if appraiser.shape.game.has_low() {
            rank_lows(appraiser, hands);
        }
    }
}

fn rank_lows(appraiser: &Appraiser, showdown: &mut [HandRow]) {
    let lows: Vec<_> = showdown.iter().map(|hand| appraiser.low(&hand.given)).collect();
    let strengths: Vec<_> = lows.iter().copied().map(Low::strength).collect();
    for (nth, rank) in standings(&strengths, appraiser.rules).enumerate() {
        showdown[nth].low_rank = rank as u32;
        showdown[nth].low = lows[nth];
    }
}

fn read_all(shape: &HandShape, lines: &mut dyn HandLines) -> Result<HandStore> {
    let mut all = HandStore::new(shape);
    while let Some((_, hands)) = lines.next_line()? {
        if all.len() == Eval::MAX_HANDS {
            return Err(Error::Refused(format!(
                "at most {} hands are ranked together; --showdown 1 names any number",
                thousands(Eval::MAX_HANDS)
            )));
        }
        all.push(&hands[0]).map_err(no_memory)?;
    }
    Ok(all)
}

fn no_memory(cause: TryReserveError) -> Error {
    Error::system("keep so many hands")(cause.into())
}

/// The [`standings`] of any number of hands, from a count of each strength.
struct PlaceCounts {
    /// By strength, the place of the next hand that has it.
    next: Vec<u32>,
    /// Whether the earlier of two equal hands goes first.
    breaks_ties: bool,
}

impl PlaceCounts {
    fn of(strengths: impl Iterator<Item = Strength>, rules: Rules) -> Self {
        let mut counts = vec![0; 1 << u16::BITS];
        for strength in strengths {
            counts[usize::from(strength.0)] += 1;
        }
        let mut place = 1;
        for count in counts.iter_mut().rev().filter(|count| **count > 0) {
            place += std::mem::replace(count, place);
        }
        Self { next: counts, breaks_ties: rules == Rules::Jutge }
    }

    #[inline]
    fn next(&mut self, strength: Strength) -> u32 {
        let next = &mut self.next[usize::from(strength.0)];
        let place = *next;
        *next += u32::from(self.breaks_ties);
        place
    }
}

impl HandLines for HandFile<'_> {
    fn next_line(&mut self) -> Result<Option<(u64, &[GivenHand])>> {
        Ok(HandFile::next_line(self)?)
    }

    fn may_wait(&self) -> bool {
        !self.source().has_line()
    }
}

struct HandTexts<'a> {
    texts: Vec<&'a str>,
    read: usize,
    eval: &'a Eval,
    fewest_cards: usize,
    parser: HandParser,
}

impl HandLines for HandTexts<'_> {
    fn next_line(&mut self) -> Result<Option<(u64, &[GivenHand])>> {
        let Some(text) = self.texts.get(self.read) else { return Ok(None) };
        self.read += 1;
        let hands = self.parser.read(text).map_err(|cause| {
            let noun = if self.eval.seats.is_some() { "showdown" } else { "hand" };
            let cards = self.eval.spelling.notation().cards(text);
            let is_unquoted =
                self.texts.len() > 1 && cards.is_ok_and(|cards| cards.len() < self.fewest_cards);
            let hint = if is_unquoted { &format!("; put each {noun} in quotes") } else { "" };
            Error::Refused(format!("{noun} {}: {cause}{hint}", self.read))
        })?;
        Ok(Some((self.read as u64, hands)))
    }

    fn may_wait(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::poker::{CardSet, Notation};

    /// The cells of the rows that `eval` writes, from the rank on.
    fn rows(eval: &Eval, texts: &[String]) -> Vec<String> {
        let mut text = Vec::new();
        eval.write_texts(texts, Format::Csv, &mut text).unwrap();
        let before_rank = if eval.seats.is_some() { 2 } else { 0 };
        let from_rank = |line: &str| line.splitn(before_rank + 1, ',').last().unwrap().into();
        String::from_utf8(text).unwrap().lines().map(from_rank).collect()
    }

    #[test]
    fn hands_that_are_ranked_together_stand_as_in_one_showdown() {
        const HANDS: usize = 200;

        let mut stream = Stream::new(1);
        let mut cards: Vec<_> = CardSet::DECK.iter().filter(|card| card.rank_index() < 8).collect();
        for (game, size) in [(Game::Holdem, 5), (Game::BigO, 10)] {
            let draw = |_| {
                stream.shuffle(&mut cards);
                Notation::English.write(cards[..size].to_vec())
            };
            let hands: Vec<_> = (0..HANDS).map(draw).collect();
            for rules in [Rules::Standard, Rules::Jutge] {
                let eval = Eval::new(rules, Spelling::English).game(game);
                assert_eq!(rows(&eval, &hands), rows(&eval.showdowns(HANDS), &[hands.join(" ")]));
            }
        }
    }
}
