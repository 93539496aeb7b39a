//! Allocating the memory that a [`Plan`] describes.

use core::array;

use super::node_cache::NodeCache;
use super::params::Parameters;
use super::plan::{MAX_SLOTS, Plan, Role};
use super::shares::ShareStore;
use super::transcript::{Transcript, XOF_COUNT};
use crate::arch::{Backend, with_secrets};
use crate::hash::BufferedXof;
use crate::memory::{Arena, Frame, SecretArena, select_stack_len};

/// The stack that the prover's steps use, below their workspace. `tests/wiping` checks both.
const PROVER_STACK: usize = 24 * 1024;
const LOW_MEMORY_PROVER_STACK: usize = select_stack_len(5 * 1024, 8 * 1024);

/// [`Parameters`], with stack frames of the sizes that they need. [`make_setup`] makes one.
#[derive(Clone, Copy)]
pub struct Setup {
    pub params: Parameters,
    pub prover_frame: Frame,
    pub verifier_frame: Frame,
}

/// The [`Setup`] of constant parameters.
macro_rules! make_setup {
    ($params:expr) => {
        $crate::bnpp::Setup {
            params: $params,
            prover_frame: $crate::bnpp::make_setup!($params, Prover),
            verifier_frame: $crate::bnpp::make_setup!($params, Verifier),
        }
    };
    ($params:expr, $role:ident) => {{
        const WORDS: [usize; 2] =
            $crate::bnpp::count_frame_words($params, $crate::bnpp::Role::$role);
        $crate::memory::Frame::new::<{ WORDS[0] }, { WORDS[1] }>()
    }};
}
pub(crate) use make_setup;

/// All that a prover or a verifier writes to, apart from signatures.
pub struct Workspace<'a, const L: usize> {
    pub plan: &'a Plan,
    pub transcript: Transcript<'a, L>,
    pub shares: ShareStore<'a, L>,
    /// One for each slot.
    pub node_caches: [NodeCache<'a, L>; MAX_SLOTS],
    /// Borrowed by one step at a time.
    pub scratch: Arena<'a>,
}

type Task<'t, const L: usize> = &'t mut dyn FnMut(Workspace<'_, L>);

impl<const L: usize> Workspace<'_, L> {
    /// Runs `task` on a workspace for verifying `count` signatures.
    pub fn for_verifier(setup: &Setup, count: usize, task: Task<'_, L>) {
        let backend = Backend::select_fastest();
        let plan = &Plan::new(setup.params, backend.get_geometry(), Role::Verifier, count);
        setup.verifier_frame.with_workspace(plan.count_workspace_words(), 0, &mut |words, none| {
            allocate_workspace(backend, plan, words, none, task);
        });
    }

    /// Runs `task` on a workspace for making `count` signatures, and wipes all that it touched.
    pub fn for_prover(setup: &Setup, count: usize, task: Task<'_, L>) {
        let backend = Backend::select_fastest();
        let plan = &Plan::new(setup.params, backend.get_geometry(), Role::Prover, count);
        let stored_len =
            if plan.stores_shares() { plan.count_share_words(plan.params.tau) } else { 0 };
        let len = plan.count_workspace_words();
        setup.prover_frame.with_workspace(len, stored_len, &mut |words, stored| {
            let (words, stored) = (SecretArena(words), SecretArena(stored));
            let steps: &mut dyn FnMut() =
                &mut || allocate_workspace(backend, plan, words.0, stored.0, task);
            match plan.is_low_memory() {
                true => with_secrets::<LOW_MEMORY_PROVER_STACK, _>(steps),
                false => with_secrets::<PROVER_STACK, _>(steps),
            }
        });
    }
}

#[inline(never)]
fn allocate_workspace<const L: usize>(
    backend: Backend,
    plan: &Plan,
    words: &mut [u64],
    stored: &mut [u64],
    task: Task<'_, L>,
) {
    assert_eq!(plan.params.limb_count, L);
    let mut xofs: [BufferedXof<'_>; XOF_COUNT] = Default::default();
    let mut arena = Arena(words);
    let transcript = Transcript::new(backend, plan, &mut xofs, &mut arena);
    let shares = match plan.stores_shares() {
        true => stored,
        false => arena.take_words(plan.count_share_words(plan.get_group_len())),
    };
    let node_caches = array::from_fn(|slot| match slot < plan.slot_count {
        true => NodeCache::new(plan, &mut arena),
        false => NodeCache::empty(),
    });
    task(Workspace {
        plan,
        transcript,
        shares: ShareStore::new(backend, shares),
        node_caches,
        scratch: arena,
    });
}
