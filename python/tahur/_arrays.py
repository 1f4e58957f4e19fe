"""Whatever holds whole numbers, as the arrays that the kernels take."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def integers(values: ArrayLike, name: str) -> NDArray[np.integer[Any]]:
    """`values` as an array of any integer type, without a copy where it is one."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name}: a value is missing")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name}: the rows differ in length") from None
    if array.dtype == object:
        # As the nullable integers of pandas come.
        array = np.array(array.tolist())
    if array.size == 0:
        return array.astype(np.uint8)
    if array.dtype.kind not in "iu":
        is_missing = array.dtype == object or (array.dtype.kind == "f" and np.isnan(array).any())
        kind = "text" if array.dtype.kind in "SU" else array.dtype
        cause = "a value is missing or is no number" if is_missing else f"they are {kind}"
        raise ValueError(f"{name}: expected integers, but {cause}")
    return array


def check_range(array: NDArray[np.integer[Any]], name: str, most: int) -> None:
    """Refuses a value outside 0 to `most`."""
    may_be_negative = array.dtype.kind == "i"
    if array.size and (array.max() > most or (may_be_negative and array.min() < 0)):
        raise out_of_range(array, name, most)


def out_of_range(array: NDArray[np.integer[Any]], name: str, most: int) -> ValueError:
    """The refusal of the first value outside 0 to `most`, which names its place."""
    place = np.argwhere((array < 0) | (array > most))[0].tolist()
    return ValueError(f"{name}{place} is {array[tuple(place)]}; expected 0 to {most}")


def rows_of_cards(values: ArrayLike, name: str, most: int) -> NDArray[np.uint8]:
    """`values` as contiguous rows of bytes. Bytes are left for the engine to check as it reads."""
    array = integers(values, name)
    if array.ndim != 2:
        raise ValueError(f"{name}: expected the shape (n, cards), not {array.shape}")
    if array.dtype != np.uint8:
        check_range(array, name, most)
    return np.ascontiguousarray(array, dtype=np.uint8)
