# Solves the poker problem, with the mistake that -v bug= names: wheel, kicker, ties or none.

# Text that sorts as the hand of the five cards from field `first` does.
function strength(first,    i, rank, times, count, suits, kinds, ranks, shape, is_run, is_flush, category) {
    for (i = first; i < first + 5; i++) {
        count[index("23456789DJQKA", substr($i, 1, 1))]++
        if (!suits[substr($i, 2, 1)]++) kinds++
    }
    for (times = 4; times >= 1; times--)
        for (rank = 13; rank >= 1; rank--)
            if (count[rank] == times) {
                ranks = ranks substr("bcdefghijklmn", rank, 1)
                shape = shape times
            }
    if (bug == "wheel" && ranks == "nedcb") ranks = "edcba"
    is_run = length(ranks) == 5 && index("nmlkjihgfedcba", ranks)
    is_flush = kinds == 1
    category = index("11111 2111 221 311 straight flush 32 41 both", \
        is_run && is_flush ? "both" : is_run ? "straight" : is_flush ? "flush" : shape)
    if (bug == "kicker") ranks = substr(ranks, 1, length(ranks) - 1)
    return sprintf("%02d:%s", category, ranks)
}

NR > 1 {
    for (seat = 1; seat <= 10; seat++) left[seat] = strength(5 * seat - 4)
    for (place = 1; place <= 10; place++) {
        best = 1
        for (seat = 2; seat <= 10; seat++)
            if (left[seat] > left[best] || bug == "ties" && left[seat] == left[best]) best = seat
        printf "%s%s", substr("ABCDEFGHIJ", best, 1), place < 10 ? " " : "\n"
        left[best] = ""
    }
}
