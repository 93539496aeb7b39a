//! Sponges that share lanes, and grinding, against the `shake` crate.

use std::vec;

use super::{Rate, Sponge, SpongeSet, Xof, ZeroBits};
use crate::testing::check_each_backend;

const MAX_CHUNK_LEN: usize = 700;

/// The order is mostly round-robin, with an occasional jump.
#[test]
fn chunks_of_any_length_in_any_order() {
    check_each_backend(40, |backend, rng, mut arena| {
        let (rate, count) = (Rate::for_security(128 << rng.draw_below(2)), 1 + rng.draw_below(36));
        let mut sponges = SpongeSet::new(backend, rate, count, MAX_CHUNK_LEN, &mut arena);
        let (mut serial, mut index) = (vec![Xof::new(rate); count], 0);
        for _ in 0..rng.draw_below(150) {
            index =
                if rng.draw_below(10) == 0 { rng.draw_below(count) } else { (index + 1) % count };
            let len = rng.draw_below(MAX_CHUNK_LEN + 1);
            let chunk = rng.draw_bytes(len);
            sponges.queue(index, len).copy_from_slice(&chunk);
            serial[index].absorb(&chunk);
        }
        let output_len = 1 + rng.draw_below(400);
        let [mut outputs, mut expected] = [(); 2].map(|()| vec![0; count * output_len]);
        sponges.finish(b"end", &mut outputs, output_len);
        for (xof, expected) in serial.into_iter().zip(expected.chunks_mut(output_len)) {
            xof.absorb_parts(&[b"end"]).finish(expected);
        }
        assert_eq!(outputs, expected);
    });
}

#[test]
fn grinding_finds_the_least_acceptable_counter() {
    check_each_backend(20, |backend, rng, _| {
        let rate = Rate::for_security(128 << rng.draw_below(2));
        let len =
            rate.get_block_len() * rng.draw_below(3) + 8 * rng.draw_below(15) + rng.draw_below(5);
        let (prefix, suffix) = (rng.draw_bytes(len), &b"ab"[..rng.draw_below(3)]);
        let zeros = ZeroBits {
            first: 64 * rng.draw_below(10) + rng.draw_below(58),
            count: 1 + rng.draw_below(6),
        };
        let is_acceptable = |hash: &[u8]| hash[79] < 100 || hash[0] < 20;
        let expected = (0_u32..).find(|counter| {
            let mut hash = [0; 80];
            Xof::new(rate)
                .absorb_parts(&[&prefix, &counter.to_le_bytes(), suffix])
                .finish(&mut hash);
            let has_zeros = (zeros.first..zeros.first + zeros.count)
                .all(|bit| hash[bit / 8] & 1 << (bit % 8) == 0);
            assert_eq!(zeros.check_zero_bits(&hash), has_zeros);
            has_zeros && is_acceptable(&hash)
        });
        let mut sponge = Sponge::new(backend, rate);
        sponge.absorb(&prefix);
        assert_eq!(
            Some(sponge.grind_vartime(suffix, zeros, &mut |hash| is_acceptable(hash))),
            expected
        );
    });
}
