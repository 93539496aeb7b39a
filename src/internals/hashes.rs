//! The Keccak lanes.

use std::vec;
use std::vec::Vec;

use crate::arch::{Backend, MAX_LANES};
use crate::hash::{BufferedXof, HashBatch, InputTemplate, LaneScheduler, Rate};
use crate::memory::{Arena, round_up_words, with_heap_words};

/// A batch of short hashes, with three long XOFs in the other lanes.
#[derive(Clone, Debug)]
pub struct LaneWork {
    /// 128 or 256, for that SHAKE.
    pub security: usize,
    /// What each hash's input starts and ends with. The third XOF hashes the start alone.
    pub affixes: [Vec<u8>; 2],
    /// What lies between, for each hash. They all have one length.
    pub words: Vec<Vec<u64>>,
    /// How many words of each hash go to each of two tables. There is at least one.
    pub output_words: [usize; 2],
    /// What two of the XOFs absorb. The second has low priority.
    pub messages: [Vec<u8>; 2],
    pub squeezed_len: usize,
    /// How often to run the hashes.
    pub rounds: usize,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct LaneOutput {
    pub hashes: Vec<Vec<u8>>,
    pub digests: [[u8; 32]; 2],
    pub squeezed: Vec<u8>,
}

impl LaneWork {
    /// The most bytes that go into or out of an XOF at once.
    const CHUNK_LEN: usize = 500;

    pub fn run(&self) -> LaneOutput {
        let (backend, rate) = (Backend::select_fastest(), Rate::for_security(self.security));
        let (count, rows) = (self.words.len(), self.words.first().map_or(0, Vec::len));
        let stride = round_up_words(count) + MAX_LANES;
        let buffer_len = BufferedXof::get_buffer_len(rate, Self::CHUNK_LEN);
        let tables = (rows + self.output_words.iter().sum::<usize>()) * stride;
        let mut output = LaneOutput::default();

        let xof_words = 3 * BufferedXof::get_word_count(buffer_len);
        let word_count = LaneScheduler::get_word_count(backend.get_geometry()) + xof_words + tables;
        with_heap_words(word_count, |words| {
            let arena = &mut Arena(words);
            let xofs = &mut [(); 3].map(|()| BufferedXof::new(arena, buffer_len));
            let mut lanes = LaneScheduler::new(backend, rate, xofs, arena);
            lanes.start_squeezing(2, &[&self.affixes[0]], self.squeezed_len);
            for (xof, message) in self.messages.iter().enumerate() {
                lanes.start_absorbing(xof, xof == 1, &[]);
                for chunk in message.chunks(Self::CHUNK_LEN) {
                    lanes.queue(xof, chunk.len()).copy_from_slice(chunk);
                }
            }

            let mut columns = arena.take_table(rows, stride);
            for (column, words) in self.words.iter().enumerate() {
                (0..rows).for_each(|row| columns.get_words_mut(row, column)[0] = words[row]);
            }
            let [start, end] = &self.affixes;
            let input = &InputTemplate::new(rate, &[start, &vec![0; 8 * rows], end], start.len());
            let mut tables = self.output_words.map(|rows| arena.take_table(rows, stride));
            for _ in 0..self.rounds {
                let outputs = tables.each_mut().map(|table| table.get_subtable(0, 0));
                lanes.hash_batch(HashBatch { template: input, columns: &columns, count, outputs });
            }

            for column in 0..count {
                let words = tables.iter().flat_map(|table| {
                    (0..table.get_row_count()).map(|row| table.get_words(row, column)[0])
                });
                output.hashes.push(words.flat_map(u64::to_le_bytes).collect());
            }
            for (xof, digest) in output.digests.iter_mut().enumerate() {
                lanes.write_digest(xof, digest);
            }
            for start in (0..self.squeezed_len).step_by(Self::CHUNK_LEN) {
                output.squeezed.extend(
                    lanes.squeeze(2, start..self.squeezed_len.min(start + Self::CHUNK_LEN)),
                );
            }
        });
        output
    }
}
