use super::*;

/// Also checks that the spelling reads back as it is.
#[track_caller]
fn omaha(text: &str) -> OmahaHands {
    let read = OmahaHands::read(text, Game::Omaha).unwrap();
    assert!(text == read.1 || OmahaHands::read(&read.1, Game::Omaha).unwrap() == read, "{text}");
    read.0
}

#[test]
fn each_form_names_its_hands() {
    for (text, hands) in [
        ("AsKsQhJh", 1),
        ("random", 270_725),
        ("AA", 6961),
        ("AA!AAA", 6 * 48 * 47 / 2),
        ("AAKK", 36),
        ("AxAyxy", 864),
        ("$ds", 6 * 78 * 78),
        ("$ss", 4 * 78 * 3 * 13 * 13),
        ("wxyz", 13 * 13 * 13 * 13),
        ("ssss", 715),
        ("AsKs**", 50 * 49 / 2),
        ("AsKxQxJx", 3),
        ("!A", 194_580),
        ("AA,KK", 2 * 6961 - 36),
        ("QQ+", 3 * 6961 - 3 * 36),
        ("JT98-8765", 4 * 256),
        ("RROO:$ds", 78 * 6),
        ("RONP", 715 * 256),
        ("AARR", 12 * 36),
        ("$np", 715 * 256),
        ("$op", 13 * 6 * 66 * 16),
        ("$tp", 78 * 36),
        ("$nt", 270_725 - 13 * 4 * 48 - 13),
        ("$s", 270_725 - 13 * 13 * 13 * 13),
        ("$o", 270_725 - 4 * 715),
        ("$0g", 10 * 256),
        ("$1g", 3 * 9 * 256),
        ("$2g", 3 * 8 * 256),
        ("$B$B$B$B", 1820),
        ("$B$M$Z$Z", 16 * 16 * 190),
        ("{$R$R$R$R}", 5 * 256),
        ("{$L$L$L$L}", 70 * 256),
        ("[AA-KK][33-22]", 4 * 36),
        ("[As,Kh][As,Qd]22", 3 * 6),
        ("[s,h][s,h][s,h][s,h]", 14_950),
        ("100%", 270_725),
        ("A[2-4]", 270_725 + 58_905 - 194_580 - 91_390),
    ] {
        assert_eq!(omaha(text).count_within(CardSet::DECK), hands, "{text}");
    }
}

#[test]
fn longer_hands_are_filled_up_with_any_cards() {
    let hands = |text, game| OmahaHands::read(text, game).unwrap().0;
    let with_aces = |aces, size: usize| binomial(4, aces) * binomial(48, size - aces);
    for game in [Game::Omaha5, Game::Omaha6] {
        let size = game.hole_cards();
        let aces = hands("AA", game);
        assert_eq!(
            aces.count_within(CardSet::DECK),
            (2..=4).map(|aces| with_aces(aces, size)).sum::<u64>()
        );
        let two_aces_out = CardSet::DECK - "AsAd".parse().unwrap();
        assert_eq!(aces.count_within(two_aces_out), binomial(48, size - 2));
    }
}

#[test]
fn each_hand_keeps_its_own_weight_however_many_there_are() {
    for different in [1, 2, 3, 5, 17, 257] {
        let hands = Vec::from_iter(all_hands(4).step_by(499).zip((1..=different).cycle()));
        let terms = hands.iter().map(|(hand, weight)| format!("{hand}:{weight}e-12"));
        let range = omaha(&format!("{}:0,{}", hands[1].0, Vec::from_iter(terms).join(",")));
        assert!(range.iter().eq(hands), "{different}");
    }
}

#[test]
fn a_share_has_the_hands_that_do_best() {
    let has = |text: &str, game| OmahaHands::read(text, game).is_ok();
    for game in [Game::Omaha, Game::Omaha8] {
        let best = OmahaHands::read("15%", game).unwrap().0.count_within(CardSet::DECK);
        assert!(best.abs_diff(270_725 * 15 / 100) <= 12, "{best}");
        assert!(has("99.99%-100%:2222", game));
    }
    assert!(has("0.01%:AAKK", Game::Omaha) && !has("0.01%!AA", Game::Omaha));
    assert!(has("0.1%:AA23", Game::Omaha8) && !has("0.1%!A", Game::Omaha8));
    let error = OmahaHands::read("15%", Game::Omaha5).unwrap_err().error.to_string();
    assert!(error.contains("but not omaha5"), "{error}");
}

#[test]
fn spellings_of_one_range_are_equal() {
    for (text, meaning) in [
        ("*", "Random"),
        ("AsKsQhJh@50,AA,AsAhKsKh:0,AsKsQhJh: .25", "AA!AsAhKsKh,(AsKsQhJh)@25"),
        ("A,!A", "****"),
        ("A♠ 10s qh JH", "AsTsQhJh"),
        ("AA:$ds", "AxAyxy"),
        ("aa$DS", "AxAyxy"),
        ("AA*h*h", "hhAA"),
        ("AA:(K,Q)", "AAK, AAQ"),
        ("AA:K,Q", "Q,AAK"),
        ("AA ! (K,Q)", "AA!K!Q"),
        ("AA!As", "AhAd**,AhAc**,AdAc**,As*:0"),
        ("(AA,KK)@50,KK", "AA!KK @ 50%,KK"),
        ("AA@100,*@10", "AA,!AA@10"),
        ("AA@50,KK@0.5", "KK:0.005,AA:0.5"),
        ("AA,KK@1", "KK:0.01,AA"),
        ("AA@37, 5", "AA:0.37,5:1"),
        ("AA:10", "AAT"),
        ("KKds,AAss@50", "KK:$ds,AA:$ss@50"),
        ("KK!kkqqDS", "KK!(KKQQ:$ds)"),
        ("A,AKs,AAxx", "A"),
        ("44-,AK-AQ,QxJx-JxTx", "44,33,22,AK,AQ,QxJx,JxTx"),
        ("rroo", "$tp"),
        ("AxAyKxQz,KxKxQyJy", "{AxKx}AyQz"),
        ("AA:7.5e-1,KK:5E-1", "AA:0.75,KK:0.5"),
        ("AAOO", "AARR"),
        ("JT+,32-", "AK-JT,32"),
        ("AA$NT$ss", "AA!AAA:xxyz"),
        ("A$N$F$w", "A[K-9][K-J][A,2-5]"),
        ("A{$W$W}", "A[A-A]2,AA[3-5],A2[3-5],A3[4,5],A45"),
        ("{****}", "!RR"),
        ("{AK}{AK}", "AAKK"),
        ("Ax[2x-5x]", "Ax[2-5]x"),
        ("AA[Jc,T,s]", "AAJc,AAT,sAA"),
        ("AA$Bx$Bx", "AA[J+]x[J+]x"),
        ("10%-20%", "20%!10%"),
        ("20 - 10%@50", "(20%!10%):0.5"),
        ("$ds:15%,A:1%", "15%:$ds,1%:A"),
        ("QJT9+", "QJT9,KQJT,AKQJ"),
        ("AA[K, 3-]sQ", "AAKsQ,AA3sQ,AA2sQ"),
        ("AA@10,KK@20,QQ@30", "QQ@30,KK!QQ@20,AA!KK!QQ@10"),
    ] {
        assert!(omaha(text) == omaha(meaning), "{text}");
    }
    assert!(omaha("AA@50") != omaha("AA"));
}

#[test]
fn a_form_with_two_readings_is_refused_with_a_spelling_of_each() {
    for (text, spellings) in [
        ("QQ,AKs", ["AxKx", "KsA"]),
        ("AKQJs", ["AKQJ:$ss", "KQJsA"]),
        ("AAxx@50", ["AA", "AAyy"]),
        ("Axxx", ["A", "Ayyy"]),
        ("Ass", ["A:$ss", "sAs"]),
        ("RRds", ["RR:$ds", "sRRd"]),
        ("[T+][T+]ss", ["[T+][T+]:$ss", "s[T+][T+]s"]),
        ("108+", ["AQ-T8", "T9-T8"]),
        ("AxTx+", ["AxTx", "AxKx-AxTx"]),
        ("[KQ-]2", ["32-KQ", "K2-KQ"]),
        ("22,5%", ["22.5%", "22, 5%"]),
        ("AA@1", ["AA", "AA@1%"]),
        ("KK,AA@0.25", ["AA:0.25", "AA@0.25%"]),
        ("AA@37,5", ["AA@37.5", "AA@37, 5"]),
    ] {
        let error = OmahaHands::read(text, Game::Omaha).unwrap_err().error.to_string();
        assert!(error.ends_with(&format!("write {}", spellings.join(" or "))), "{error}");
        assert!(omaha(spellings[0]) != omaha(spellings[1]), "{text}");
    }
}

#[test]
fn a_range_that_is_not_fully_understood_is_refused() {
    let deep = "(".repeat(100_000);
    for (text, cause) in [
        ("", "ends too soon"),
        ("AA,", "ends too soon"),
        ("AsKs", "4 cards, not 2"),
        ("AA,AsKsQh@50", "4 cards, not 3"),
        ("AsKsQhJh2c", "4 cards, not 5"),
        ("AAKKQ", "4 cards, not 5"),
        ("AsAsKK", "As is used twice"),
        ("AA KK", "\"KK\" is not part"),
        ("[A,K]T8+", "write both its ends"),
        ("AKQ+", "move in step"),
        ("JT98-8764", "move in step"),
        ("AK-KA", "move in step"),
        ("AK-AKQ", "move in step"),
        ("KKds+", "QQ+:$ds"),
        ("AKo", "\"AKo\" is not part"),
        ("AKQr", "with R among them"),
        ("AABB", "R O N P"),
        ("AKO", "\"AKO\" is not part"),
        ("A[KK]", "\"[KK]\" is not part"),
        ("101%", "a share of all hands"),
        ("15%-30", "a share of all hands"),
        ("15%6h", "order for six players"),
        ("[A,K", "a list of single cards"),
        ("[[A]]", "is not part"),
        ("{AK", "in braces"),
        ("A{}", "in braces"),
        ("{AA}", "holds no hand"),
        ("[AA-22][AA-22]A", "4 cards, not 5"),
        ("AA$ms", "one of the macros"),
        ("$dsn", "one of the macros"),
        ("$FI20", "is not part"),
        ("(AA)$B", "is not part"),
        ("AsKsQhJh:25%", "after @"),
        ("AsKs:0.5", "4 cards, not 2"),
        ("AA,KK,AA@50", "with !AA"),
        ("$dd", "\"$dd\" is not part"),
        ("Aé", "\"Aé\" is not part"),
        ("(AA", "closing parenthesis"),
        ("(AA@50,KK)", "closing parenthesis"),
        ("AA@101", "a weight"),
        ("AA@0", "holds no hand"),
        ("AA:KKK", "holds no hand"),
        (&deep, "levels deep"),
    ] {
        let error = OmahaHands::read(text, Game::Omaha).unwrap_err().error.to_string();
        assert!(error.contains(cause), "{text:.20}: {error}");
    }
}
