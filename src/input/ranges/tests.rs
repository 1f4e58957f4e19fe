use super::*;

fn read_text(file: &str, game: Game) -> Result<Range, String> {
    read(Source::new("file", file.as_bytes()), game).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_means(file: &str, game: Game, meaning: &str) {
    let range = read_text(file, game).unwrap_or_else(|error| panic!("{file}: {error}"));
    assert_eq!(range, Range::for_game(meaning, game).unwrap(), "{file}");
    assert_eq!(range, Range::for_game(&range.to_string(), game).unwrap(), "{file}");
}

#[test]
fn each_form_gives_the_same_holdem_range() {
    for file in [
        "AA,99,AKs:0.5",
        "\u{feff}# Button\r\nAA,\r\n99;\r\n\r\nAKs: 0.5,\r\n",
        "BTN open\nAA,99\nAKs@50",
        "AA,99,[50.0]AKs[/50.0]",
        "{\n100:AA,99,\n50:AKs\n}",
        "Range\nAA\n99\nAKs:0.5",
        "AA\n1.0;5120.0\nAKs\n0.5;-2210.0\nAK\n0.0;NaN\n99\n1.0;2755.0\n",
        "AA\n1\n(KA)\n0,5\n99\n1.0",
        "AA,1,4100\n99,1,NaN\nAKs,0.5,-3\nKK,1e-15,0",
        "hand,weight,ev\nAA,100,4\n99,100,3\nAKs,50,2",
        "hand,action,freq\nAA,raise,1\n99,Raise,1\nAKs,raise,0.5",
        "sep=;\n99;1\nAA;1\nAKs;0,5",
        "KK 75\nAA 100\n99 100\nAKs 50\nKK 0",
        "AA,100%\n99,100%\nAKs,50%",
        "Button;;\n;;\nEV;Hand;Weight (%)\n3;\"AA,99\";100\n2;AKs;50\n5;Total;150",
        "hand,note\n\"AA, 99\",pairs\nAKs:0.5,",
    ] {
        assert_means(file, Game::Holdem, "AA,99,AKs:0.5");
    }
}

#[test]
fn each_form_gives_the_same_omaha_range() {
    for file in [
        "AAKK:$ds,\nAxKxAyKz@50,\n",
        "\"AAKK:$ds\";AxKxAyKz@50;;",
        "(\nAAKK:\n$ds\n)\nAxKxAyKz@50",
        "Under the gun\n(KA)(KA)\n1.0;9100.5\nKA(KA)\n0.5;8020.25\nKKAA\n0.0;-12.5\n",
        "combo,weight,ev\n(KA)(KA),1,9\nKA(KA),0.5,8\nKKAA,0,-1\n",
        "AAKK,0.5\nAAKK:$ds,1\nAAKK:wxyz,0\n",
    ] {
        assert_means(file, Game::Omaha, "AAKK:$ss@50,AAKK:$ds");
    }
    assert_means("As Ah 7d 6d,1,4100\nKsKhQsJh,0.4,2900", Game::Omaha8, "AsAh7d6d,KsKhQsJh@40");
    assert_means("(2A)(3A)(KQ)\n0.5;1\n", Game::Omaha6, "Ax2xAy3yKzQz@50");
}

#[test]
fn a_line_of_a_range_may_be_longer_than_any_other() {
    assert_means(&format!("AA,{}KK", " ".repeat(1 << 20)), Game::Holdem, "KK+");
}

#[test]
fn a_fault_is_refused_with_its_line() {
    for (game, file, fault) in [
        (Game::Holdem, "# Nothing\n", "file: it has no hand"),
        (Game::Holdem, "combo,weight\n", "file: there is no hand"),
        (Game::Holdem, "AA,0\nKK,0", "holds no hand"),
        (Game::Holdem, "AA\n\nKK\nAKz\nQQ", "line 4: \"AKz\""),
        (Game::Holdem, "Button: KK\nAA", "line 1: \"Button"),
        (Game::Holdem, "AKz\nAA", "line 1: \"AKz\""),
        (Game::Holdem, "Mano;EV\nAA;12.5", "line 1: \"Mano\""),
        (Game::Holdem, "Button\n", "it has no hand"),
        (Game::Holdem, "AA:0,5", "a decimal comma"),
        (Game::Holdem, "AA,1\nKK,0,5", "line 2: the row has 3 cells"),
        (Game::Holdem, "AA,1,0\nKK,0,5\nAKs,0,25", "line 2: 0,5 could be one weight"),
        (Game::Holdem, "AA,37,5\nKK,12,5", "line 1: 37,5 could be one weight"),
        (Game::Holdem, "hand,weight,ev\nAA,1\nKK,0,5", "line 3: 0,5 could be one weight"),
        (Game::Holdem, "hand,action,freq\nAA,raise,1\n72o,fold,1", "line 3: \"fold\" is another"),
        (Game::Holdem, "hand,seat,freq\nAA,BTN,1\nAA,SB,0.5", "line 3: \"AA\" is also on line 2"),
        (Game::Holdem, "AA,0.5,KK", "line 1: \"KK\" follows a weight"),
        (Game::Holdem, "AA,0.5,99,0.5", "need a header"),
        (Game::Holdem, "AA,75\nKK,25", "line 1: 75 could be a weight in percent, or more hands"),
        (Game::Holdem, "hand,weight\nAA,1\nKK,-1", "line 3: \"-1\" is not a weight"),
        (Game::Holdem, "hand,weight\nAA,1\nKK", "line 3: \"\" is not a weight"),
        (Game::Holdem, "hand,raise,call\nAA,1,0", "line 1: no column is called weight"),
        (Game::Holdem, "AA\n1.0;3\nKK\nQQ\n1.0;2", "line 4: expected a weight"),
        (Game::Holdem, "AA\n1.0;3\nKK", "line 3: expected a weight"),
        (Game::Holdem, "(KA)(KA)\n1.0;3", "line 1: a hand of holdem has 2 cards, not 4"),
        (Game::Holdem, "AsAh7d6d,1,4100\nKsKhQsJh,0.4,2900", "line 1: a hand of holdem has 2"),
        (Game::Omaha, "AA\n1.0;3", "line 1: a hand of omaha has 4 cards, not 2"),
        (Game::Omaha, "AsKsQhJh,1\nAsKs,0.5", "line 2: a hand of omaha has 4 cards, not 2"),
        (Game::Omaha, "AAKK\n1.0;3\n(AA)KK\n1.0;3", "line 3: \"(AA)KK\" is no hand"),
        (Game::Omaha, "AA\nKK\nAsAsKhKd\nQQ", "line 3: As is used twice"),
        (Game::Omaha, "AA\n!AAA", "line 2: a ! at its start"),
    ] {
        let error = read_text(file, game).unwrap_err();
        assert!(error.contains(fault), "{file}: {error}");
    }
}
