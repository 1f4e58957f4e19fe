//! The checks that a situation must pass in any game.

use crate::poker::game::BOARD_CARDS;
use crate::poker::{CardSet, Error, Game, Range};

/// The cards that are left to deal: neither on the board, nor dead, nor in the hand of a player
/// who has only one.
pub(super) fn deck_left(
    game: Game,
    ranges: &[Range],
    board: CardSet,
    dead: CardSet,
) -> Result<CardSet, Error> {
    let players = ranges.len();
    let most = game.most_players();
    if !(2..=most).contains(&players) {
        let table = if game.is_holdem() { "a table".into() } else { format!("a table of {game}") };
        return Err(Error::Size(format!("{table} has 2 to {most} players, not {players}")));
    }
    if let Some(cards) = ranges.iter().map(Range::hand_size).find(|&size| size != game.hole_cards())
    {
        return Err(Error::HandSize { game, cards });
    }
    let known_hands = ranges.iter().filter_map(Range::only_hand);
    let known =
        known_hands.fold(check_board(game, board, dead), |known, hand| known?.join(hand))?;
    if let Some(card) = (known - game.deck()).iter().next() {
        return Err(Error::NotInDeck(card));
    }
    if game.hole_cards() * players + BOARD_CARDS + dead.len() > game.deck().len() {
        let dead = dead.len();
        return Err(Error::Size(format!(
            "{dead} dead cards leave too few for {players} players and a board"
        )));
    }
    Ok(game.deck() - known)
}

/// Refuses a board that is too long or holds a dead card, and cards that the game's deck lacks.
/// Returns the cards of both.
pub fn check_board(game: Game, board: CardSet, dead: CardSet) -> Result<CardSet, Error> {
    if board.len() > BOARD_CARDS {
        return Err(Error::Size(format!("a board has at most 5 cards, not {}", board.len())));
    }
    match ((board | dead) - game.deck()).iter().next() {
        Some(card) => Err(Error::NotInDeck(card)),
        None => board.join(dead),
    }
}

/// The refusal of a range that has no hand in the deck that is left. Seats count from 0.
pub(super) fn no_hand_left(seat: usize, range: &Range) -> Error {
    let reason = "needs a card that is on the board, dead or in another hand";
    Error::Conflict(format!("every hand of player {} ({}) {reason}", seat + 1, range.abridged()))
}
