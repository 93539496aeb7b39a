//! The loops around the permutation: absorb, permute, squeeze.

#![allow(unused_comparisons, reason = "one statement serves every index")]

use super::batch::HashBatch;
use super::keccak::{self, Interleaved, PARTS, WORDS};
use super::rate::{MAX_WORDS, MIN_WORDS, Rate};
use crate::arch::{Backend, HashUnit, MAX_LANES, Unit, Words, dispatch};

/// Some permutations of every lane. The XOFs have the top lanes, and a batch the rest.
pub struct Work<'w, 'r, 'j, 'o> {
    pub rate: Rate,
    /// The lanes' states, word by word, padded to [`MAX_LANES`]. Only the XOFs' are used.
    pub states: &'w mut [u64],
    /// From the top lane down.
    pub xofs: &'w mut [LaneBlocks<'r>],
    /// The batch, and the index of its first hash to run.
    pub batch: Option<(&'w mut HashBatch<'j, 'o>, usize)>,
    /// Each step starts new hashes of the batch, and runs `blocks` permutations.
    pub steps: usize,
    pub blocks: usize,
}

/// One XOF's input or output in a lane: a block for each permutation.
#[derive(Default)]
pub struct LaneBlocks<'a> {
    pub is_squeezing: bool,
    pub words: &'a mut [[u8; 8]],
}

/// Runs `work` in all the unit's lanes.
pub fn permute_lanes<U: HashUnit>(unit: U, work: Work<'_, '_, '_, '_>) {
    run_work::<U, U::Lanes, true>(unit, work);
}

/// Runs one XOF on its own `state`.
pub fn permute_serially(backend: Backend, rate: Rate, state: &mut [u64], xof: LaneBlocks<'_>) {
    let steps = rate.count_whole_blocks(8 * xof.words.len());
    let work = Work { rate, states: state, xofs: &mut [xof], batch: None, steps, blocks: 1 };
    dispatch!(backend.hash, permute_serial_lane(work));
}

fn permute_serial_lane<U: HashUnit>(unit: U, work: Work<'_, '_, '_, '_>) {
    run_work::<U, U::Serial, false>(unit, work);
}

/// Repeats a statement for each word of a block of `$len`. The compiler would not unroll every such loop.
macro_rules! for_block_words {
    ($len:expr, |$word:ident| $statement:expr) => {
        const { assert!(MIN_WORDS == 17 && MAX_WORDS == 21) };
        for_block_words!($word in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16] $statement);
        if $len >= MAX_WORDS {
            for_block_words!($word in [17 18 19 20] $statement);
        }
    };
    ($word:ident in [$($index:literal)+] $statement:expr) => {
        $(let $word = $index; $statement;)+
    };
}

fn run_work<U: Unit, V: Words<U>, const SHARED: bool>(unit: U, work: Work<'_, '_, '_, '_>) {
    unit.run(inline!(move || {
        let Work { rate, states, xofs, batch, steps, blocks } = work;
        // Constants for the impossible cases let the compiler drop their code.
        let (batch, xofs, blocks) = match (SHARED, V::LANES) {
            (false, _) => (None, &mut xofs[..1], 1),
            (true, 1) => (batch, &mut [][..], blocks),
            (true, _) => (batch, xofs, blocks),
        };
        let stride = if SHARED { MAX_LANES } else { 1 };
        let states = &mut states[..if xofs.is_empty() { 0 } else { WORDS * stride }];
        let free_lanes = V::LANES - xofs.len();
        let is_free = V::make_mask(unit, 0..free_lanes);
        let is_squeezing = xofs.iter().any(|xof| xof.is_squeezing);

        let (mut batch, mut first) = match batch {
            Some((batch, first)) => (Some(batch.split_halves()), first),
            None => (None, 0),
        };
        let common = batch.as_ref().map_or(&[0; MAX_WORDS], |(inputs, _)| inputs.common);
        let mut input = [V::splat(unit, common[0]); MAX_WORDS];
        for w in 1..MAX_WORDS {
            input[w] = V::splat(unit, common[w]);
        }
        if let Some((inputs, _)) = batch {
            inputs.fill(unit, first, &mut input);
        }
        let mut state = [V::splat(unit, 0); WORDS];
        if !xofs.is_empty() {
            for w in 0..WORDS {
                state[w] = V::load(unit, &states[w * stride..]);
            }
        }

        // Where the XOFs' next blocks start.
        let mut xof_offset = 0;
        for step in 0..steps {
            if let Some((inputs, _)) = batch {
                for w in 0..WORDS {
                    let word = if w < MAX_WORDS { input[w] } else { V::splat(unit, 0) };
                    state[w] = is_free.select(word, state[w]);
                }
                // A step ahead, so that the next permutation need not wait for it.
                if step + 1 < steps {
                    inputs.fill(unit, first + free_lanes, &mut input);
                }
            }
            for block in 0..blocks {
                for (lane, xof) in (0..V::LANES).rev().zip(&*xofs) {
                    if !xof.is_squeezing {
                        let lane_mask = V::make_mask(unit, lane..lane + 1);
                        let words = &xof.words[xof_offset..][..rate.get_block_words()];
                        for_block_words!(words.len(), |w| {
                            let word = V::splat(unit, u64::from_le_bytes(words[w]));
                            state[w] = state[w] ^ (word & lane_mask);
                        });
                    }
                }
                keccak::permute(unit, &mut state);
                if is_squeezing {
                    for_block_words!(rate.get_block_words(), |w| state[w]
                        .store(&mut states[w * stride..]));
                    for (lane, xof) in (0..V::LANES).rev().zip(&mut *xofs) {
                        if xof.is_squeezing {
                            let words = &mut xof.words[xof_offset..][..rate.get_block_words()];
                            for_block_words!(words.len(), |w| words[w] =
                                states[w * stride + lane].to_le_bytes());
                        }
                    }
                }
                xof_offset += rate.get_block_words();
                let Some((_, outputs)) = &mut batch else { continue };
                for table in 0..2 {
                    let mut target =
                        outputs.locate_block(table, block * rate.get_block_words(), first);
                    'table: {
                        for_block_words!(rate.get_block_words(), |w| {
                            if target.word_range.end <= w {
                                break 'table;
                            }
                            if target.word_range.start <= w {
                                state[w].store(target.next_row());
                            }
                        });
                    }
                }
            }
            first += free_lanes;
        }
        if !xofs.is_empty() {
            for w in 0..WORDS {
                state[w].store(&mut states[w * stride..]);
            }
        }
    }));
}

/// How many hashes [`permute_interleaved`] runs at a time, on a unit where it is the faster way.
pub fn get_interleaved_width<U: HashUnit>(_: U) -> Option<usize> {
    U::SHUFFLES.map(|_| PARTS * U::Lanes::LANES)
}

/// Runs the first `count` hashes, a multiple of [`get_interleaved_width`]. It has no lanes for XOFs.
pub fn permute_interleaved<U: HashUnit>(
    unit: U,
    rate: Rate,
    batch: &mut HashBatch<'_, '_>,
    count: usize,
) {
    if const { U::SHUFFLES.is_none() } {
        unreachable!("`get_interleaved_width` is `None`");
    }
    unit.run(inline!(move || {
        let lanes = U::Lanes::LANES;
        let mut state = Interleaved::new(unit);
        let (blocks, (inputs, mut outputs)) =
            (batch.count_permutations(rate), batch.split_halves());
        let mut vectors = [[U::Lanes::splat(unit, 0); MAX_WORDS]; PARTS];
        for input in &mut vectors {
            for w in 0..MAX_WORDS {
                input[w] = U::Lanes::splat(unit, inputs.common[w]);
            }
        }
        for first in (0..count).step_by(PARTS * lanes) {
            for (i, input) in vectors.iter_mut().enumerate() {
                inputs.fill(unit, first + i * lanes, input);
            }
            for w in 0..WORDS {
                match inputs.is_zero(rate, w) {
                    true => state.clear(w),
                    false => {
                        state.set(w, [vectors[0][w], vectors[1][w], vectors[2][w], vectors[3][w]])
                    }
                }
            }
            for block in 0..blocks {
                state.permute();
                for table in 0..2 {
                    let mut target =
                        outputs.locate_block(table, block * rate.get_block_words(), first);
                    for w in
                        target.word_range.start..target.word_range.end.min(rate.get_block_words())
                    {
                        let (word, row) = (state.get(w), &mut target.next_row()[..PARTS * lanes]);
                        for i in 0..PARTS {
                            word[i].store(&mut row[i * lanes..]);
                        }
                    }
                }
            }
        }
    }));
}
