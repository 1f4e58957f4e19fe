//! Jutge's problem P82349: a count, then that many orders of the 52 cards; for each, the ten players
//! from the best hand to the worst.

use crate::engine::Stream;
use crate::failure::{Failure, Result};
use crate::input::{Source, excerpt};
use crate::poker::rare_hands::deck_of_rare_hands;
use crate::poker::{Card, CardSet, Notation, Rules, evaluate, standings};
use std::io::Write;

const PLAYERS: usize = 10;

/// The card that each pair of letters names, by their low seven bits.
struct Letters(Vec<Option<Card>>);

impl Letters {
    fn new() -> Self {
        let card = |pair: u16| {
            Notation::Jutge.read(&[(pair >> 7) as u8, pair as u8 & 0x7f]).map(|(card, _)| card)
        };
        Self((0..1 << 14).map(card).collect())
    }

    #[inline]
    fn card(&self, rank: u8, suit: u8) -> Option<Card> {
        self.0[usize::from(rank & 0x7f) << 7 | usize::from(suit & 0x7f)]
            .filter(|_| (rank | suit).is_ascii())
    }
}

/// The cards of a case so far.
struct Deck {
    cards: [Card; 52],
    len: usize,
    seen: CardSet,
}

impl Deck {
    /// Returns whether the card is new.
    #[inline]
    fn add(&mut self, card: Card) -> bool {
        let is_new = !self.seen.contains(card);
        if is_new {
            self.cards[self.len] = card;
            (self.len, self.seen) = (self.len + 1, self.seen | card.into());
        }
        is_new
    }

    /// Takes plain cards and spaces from `bytes`, up to anything else. Returns how many bytes it took.
    #[inline]
    fn take_plain(&mut self, bytes: &[u8], letters: &Letters) -> usize {
        let mut rest = bytes;
        while self.len < self.cards.len() {
            rest = match rest {
                [rank, suit, after @ ..]
                    if letters.card(*rank, *suit).is_some_and(|card| self.add(card)) =>
                {
                    after.strip_prefix(b" ").unwrap_or(after)
                }
                [blank, after @ ..] if blank.is_ascii_whitespace() => after,
                _ => break,
            };
        }
        bytes.len() - rest.len()
    }

    fn ranking(&self) -> [u8; 2 * PLAYERS] {
        let strengths: [_; PLAYERS] = std::array::from_fn(|seat| {
            evaluate(&self.cards.as_chunks::<5>().0[seat], Rules::Jutge)
        });
        let mut line = [b' '; 2 * PLAYERS];
        standings(&strengths, Rules::Jutge)
            .zip(b'A'..)
            .for_each(|(place, name)| line[2 * (place - 1)] = name);
        line[2 * PLAYERS - 1] = b'\n';
        line
    }
}

/// The bytes of the next token, as many as an error shows. Empty at the end of the input.
fn peek_token(source: &mut Source) -> Result<Vec<u8>> {
    while source.skip_blank()? {}
    for len in 1..=40 {
        let unread = source.peek(len)?;
        if unread.get(len - 1).is_none_or(u8::is_ascii_whitespace) {
            return Ok(unread[..len - 1].to_vec());
        }
    }
    Ok(source.peek(40)?[..40].to_vec())
}

fn unexpected(source: &Source, token: &[u8], expected: &str) -> Failure {
    let found = if token.is_empty() {
        "the end of the input".into()
    } else {
        excerpt(&String::from_utf8_lossy(token))
    };
    source.fault_at(source.line(), format!("expected {expected}, but found {found}"))
}

fn read_count(source: &mut Source) -> Result<u64> {
    let token = peek_token(source)?;
    let digits = token.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let count = str::from_utf8(&token[..digits]).ok().and_then(|digits| digits.parse().ok());
    let count = count
        .filter(|_| !token.get(digits).is_some_and(u8::is_ascii))
        .ok_or_else(|| unexpected(source, &token, "the number of cases"))?;
    source.consume(digits);
    Ok(count)
}

/// Reads one card in any spelling, or says what is wrong.
#[cold]
fn read_card(source: &mut Source, deck: &mut Deck, case: u64, cases: u64) -> Result<()> {
    let token = peek_token(source)?;
    let fault = match Notation::Jutge.read(&token) {
        Some((card, rest)) if deck.add(card) => {
            source.consume(token.len() - rest.len());
            return Ok(());
        }
        Some((card, _)) => format!(
            "{:?} comes twice, the second time as card {}; expected 52 different cards",
            Notation::Jutge.write([card]),
            deck.len + 1
        ),
        None if token.is_empty() && deck.len == 0 => {
            format!("the input ends here; expected {cases} cases")
        }
        None if token.is_empty() => format!("the input ends after {} cards; expected 52", deck.len),
        None => Notation::Jutge.not_a_card(&token).to_string(),
    };
    Err(source.fault_at(source.line(), format!("case {case}: {fault}")))
}

pub fn solve(mut source: Source, output: &mut impl Write) -> Result<()> {
    let (cases, letters) = (read_count(&mut source)?, Letters::new());
    for case in 1..=cases {
        let mut deck = Deck { cards: [Card::literal("2c"); 52], len: 0, seen: CardSet::EMPTY };
        while deck.len < deck.cards.len() {
            match deck.take_plain(source.peek(1)?, &letters) {
                0 => read_card(&mut source, &mut deck, case, cases)?,
                taken => source.consume(taken),
            }
        }
        output.write_all(&deck.ranking())?;
        if source.may_wait() {
            output.flush()?;
        }
    }
    match &peek_token(&mut source)?[..] {
        [] => Ok(()),
        token => Err(unexpected(&source, token, &format!("nothing after case {cases}, the last"))),
    }
}

pub fn generate(cases: u64, stream: &mut Stream, output: &mut impl Write) -> Result<()> {
    writeln!(output, "{cases}")?;
    Ok((0..cases).try_for_each(|_| {
        writeln!(output, "{}", Notation::Jutge.write(deck_of_rare_hands(stream)))
    })?)
}
