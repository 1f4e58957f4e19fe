//! Subsets of one size, as bit masks, in increasing order.

/// The number of ways to choose `k` of `n` items, for `n` up to 64.
pub(crate) fn binomial(n: usize, k: usize) -> u64 {
    if k > n {
        return 0;
    }
    (0..k as u128).fold(1, |ways, i| ways * (n as u128 - i) / (i + 1)) as u64
}

/// The `rank`th smallest mask with `size` bits set.
pub(crate) fn nth_subset(size: usize, mut rank: u64) -> u64 {
    if rank == 0 {
        return (1 << size) - 1;
    }
    let (mut subset, mut top) = (0, 64);
    for k in (1..=size).rev() {
        while binomial(top, k) > rank {
            top -= 1;
        }
        rank -= binomial(top, k);
        subset |= 1 << top;
    }
    subset
}

/// The next larger mask with as many bits set (Gosper's method).
#[inline]
pub(crate) fn next_subset(subset: u64) -> u64 {
    let carried = subset.wrapping_add(subset & subset.wrapping_neg());
    carried | ((subset ^ carried) >> 2).wrapping_shr(subset.trailing_zeros())
}

/// The masks with `size` bits set, from the `rank`th on.
pub(crate) fn subsets(size: usize, rank: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(nth_subset(size, rank)), |&subset| Some(next_subset(subset)))
}

/// The positions of the bits that are set, lowest first.
#[inline]
pub(crate) fn members(mut subset: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (subset != 0).then_some(subset.trailing_zeros() as usize);
        subset &= subset.wrapping_sub(1);
        member
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_in_order_from_any_rank() {
        for size in 1..=9 {
            let all: Vec<u64> =
                (0..512u64).filter(|mask| mask.count_ones() == size as u32).collect();
            assert_eq!(all.len() as u64, binomial(9, size));
            for rank in 0..all.len() {
                assert!(
                    subsets(size, rank as u64)
                        .take(all.len() - rank)
                        .eq(all[rank..].iter().copied())
                );
            }
        }
    }
}
