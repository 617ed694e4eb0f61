// The includer has `uvec2 trg_sorted[]`: each instance's place, and how many runs come before it.

// The index in trg_sorted, from `low` to `high`, of the instance that has this run.
uint trg_owner_of(uint run, uint low, uint high) {
    while (low < high) {
        uint middle = (low + high + 1u) / 2u;
        if (trg_sorted[middle].y <= run)
            low = middle;
        else
            high = middle - 1u;
    }
    return low;
}
