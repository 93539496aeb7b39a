//! What the schemes that are built on the cipher size their memory by.

use crate::arch::{Backend, Blocks, CipherUnit, Geometry, MAX_LANES, dispatch};
use crate::memory::{MAX_FRAME_WORDS, max};

/// The widths of a back end and of its cipher unit.
#[derive(Clone, Copy)]
pub struct Widths {
    pub tier: Geometry,
    /// The blocks in a vector.
    pub block_count: usize,
    /// [`CipherUnit::HAS_SHUFFLE`], and whether there is a [`CipherUnit::BYTE_PRODUCT`].
    pub has_shuffle: bool,
    pub has_byte_product: bool,
}

impl Widths {
    pub const PORTABLE: Self = Self {
        tier: *Backend::GEOMETRIES.last().unwrap(),
        block_count: 1,
        has_shuffle: false,
        has_byte_product: false,
    };

    /// Under the compact plan, no back end of this target needs more memory than these do.
    pub const WIDEST: Self = Self {
        tier: Geometry {
            lane_count: find_max!(Backend::GEOMETRIES, |tier| tier.lane_count),
            can_interleave: find_max!(Backend::GEOMETRIES, |tier| tier.can_interleave as usize)
                == 1,
            batch_len: find_max!(Backend::GEOMETRIES, |tier| tier.batch_len),
        },
        block_count: MAX_LANES / 2,
        ..Self::PORTABLE
    };

    pub fn select_fastest() -> Self {
        Self::for_backend(Backend::select_fastest())
    }

    pub fn for_backend(backend: Backend) -> Self {
        fn describe_unit<U: CipherUnit>(_: U, tier: Geometry) -> Widths {
            let (has_shuffle, has_byte_product) = (U::HAS_SHUFFLE, U::BYTE_PRODUCT.is_some());
            Widths { tier, block_count: U::Vector::BLOCKS, has_shuffle, has_byte_product }
        }
        dispatch!(backend.cipher, describe_unit(backend.get_geometry()))
    }

    /// The sizes of a `Frame`, from the words that [`Self::PORTABLE`] and [`Self::WIDEST`] need.
    /// A workspace that belongs on the heap counts as none.
    pub const fn limit_frame_words(portable: usize, widest: usize) -> [usize; 2] {
        let small = if portable <= MAX_FRAME_WORDS { portable } else { 0 };
        [small, max(small, if widest <= MAX_FRAME_WORDS { widest } else { 0 })]
    }
}

/// The `Frame` for a workspace of `$words`. Only the compact plan has its workspace on the stack.
macro_rules! make_frame {
    (|$widths:ident| $words:expr) => {{
        use $crate::cipher::Widths;
        const fn count_words($widths: Widths) -> usize {
            if $crate::memory::IS_COMPACT { $words } else { 0 }
        }
        const WORDS: [usize; 2] =
            Widths::limit_frame_words(count_words(Widths::PORTABLE), count_words(Widths::WIDEST));
        $crate::memory::Frame::new::<{ WORDS[0] }, { WORDS[1] }>()
    }};
}
pub(crate) use make_frame;
