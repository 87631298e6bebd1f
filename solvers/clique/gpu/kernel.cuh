/* Searches a batch of subproblems for a larger clique, by depth-first branch and bound with a
 * greedy colouring bound. It is a persistent grid whose workers donate subtrees to idle ones
 * (gpu/queue.cuh), as in Yamout and others (2022) and Almasri and others (2023).
 *
 * There a worker is a block with one node in hand. Here it is a warp, whose lanes work together
 * only while a node has many candidates (frames.cuh). Below that, each lane colours a node of its
 * own in its registers (lane_search.cuh), and the warp may then prune it (propagation.cuh).
 *
 * A block is one warp. That fits the most warps on every card, and it lets the compiler prove that
 * the lanes stay together, which saves a check before each vote. The proof also needs a
 * __syncwarp after some steps of a single lane.
 *
 * A file that includes this one first defines HB_LANE_WORDS, HB_PROPAGATES and
 * HB_WARPS_PER_MULTIPROCESSOR, and does so in a namespace of its own. */
#ifndef HB_CLIQUE_GPU_KERNEL_CUH
#define HB_CLIQUE_GPU_KERNEL_CUH

#include "clique/gpu/lane_search.cuh"

/* Loads the task's path, and its candidates into `set`. */
HB_DEVICE void hb_load_task(const hb_bnb_args &args, hb_warp &warp, const uint32_t *task,
                            uint32_t *set) {
    __syncwarp();
    warp.depth = task[HB_TASK_DEPTH];
    task += HB_TASK_HEAD;
    HB_EACH_OWN (w, args.words)
        set[w] = task[w];
    HB_EACH_OWN (i, warp.depth)
        warp.path[i] = task[args.words + i];
    __syncwarp();
}

/* Searches below a frame that fits the lanes, and then all that they deferred. */
HB_DEVICE void hb_pass_to_lanes(const hb_bnb_args &args, hb_warp &warp, uint32_t *frame) {
    warp.frames_end = warp.depth;
    for (bool deferred = false;; deferred = true) {
        unsigned count = hb_count_set(frame, args.words);
        if (warp.depth + count > warp.best)
            hb_search_in_lanes(args, warp, count, hb_renumber(args, warp, frame, count, deferred));
        if (warp.stopped || warp.deferred_top == warp.deferred_bottom)
            break;
        hb_load_task(args, warp, hb_deferred_at(args, warp, --warp.deferred_top), frame);
    }
    warp.depth = warp.frames_end;
}

/* Colours the node in hand. Returns whether the warp must branch on it as a frame; if not, the node
 * was pruned, or the lanes have searched it. */
HB_DEVICE bool hb_open_frame(const hb_bnb_args &args, hb_warp &warp) {
    if (uint32_t *clique =
            warp.depth > warp.best ? hb_claim_best(args, warp, warp.depth) : nullptr) {
        hb_copy_path(warp, warp.depth, clique);
        hb_publish_best(args, warp, warp.depth);
    }
    uint32_t *frame = hb_frame_at(args, warp, warp.depth);
    if (hb_count_set(frame, args.words) > HB_LANE_VERTICES)
        return hb_colour_frame(args, warp, frame);
    hb_pass_to_lanes(args, warp, frame);
    return false;
}

HB_DEVICE void hb_search_task(const hb_bnb_args &args, hb_warp &warp) {
    const unsigned task_depth = warp.first_depth = warp.depth;
    /* Frames shallower than this were coloured before the best clique grew, and may now shrink. */
    unsigned stale_above = 0, coloured_for = warp.best;
    warp.nodes++;
    for (bool colour = true; !warp.stopped;) {
        unsigned v = HB_NONE;
        uint32_t *frame = hb_frame_at(args, warp, warp.depth);
        if (!colour || hb_open_frame(args, warp)) {
            warp.first_depth = min(warp.first_depth, warp.depth);
            hb_stop_due(warp.stop);
            hb_poll_host(args, warp);
            while (hb_read_signals(warp, hb_queue_signals(args.queue)) &&
                   hb_donate_branch(args, warp, warp.depth + 1)) {
            }
            v = hb_next_branch(args, frame);
        }
        if (warp.best != coloured_for) {
            coloured_for = warp.best;
            stale_above = warp.depth + 1;
        }
        if (v != HB_NONE) {
            hb_take_branch(args, warp, frame, v, frame + hb_frame_words(args));
            __syncwarp();
            if (hb_lane() == 0)
                warp.path[warp.depth] = v;
            __syncwarp();
            warp.depth++;
            warp.nodes++;
            colour = true;
        } else if (warp.depth-- == task_depth) {
            return;
        } else {
            colour = warp.depth < stale_above;
            stale_above = min(stale_above, warp.depth);
        }
    }
}

HB_DEVICE void hb_enter_subproblem(const hb_bnb_args &args, hb_warp &warp, unsigned subproblem) {
    warp.subproblem = subproblem;
    warp.matrix = args.rows + (size_t)args.subproblem_starts[subproblem] * args.words;
}

/* A subproblem's root has its fixed vertices as its path, and the others as candidates. */
HB_DEVICE bool hb_take_subproblem(const hb_bnb_args &args, hb_warp &warp) {
    unsigned subproblem =
        hb_from_lane(hb_lane() ? 0 : atomicAdd(&args.mailbox->next_subproblem, 1), 0);
    if (subproblem >= args.subproblems)
        return false;
    hb_enter_subproblem(args, warp, subproblem);
    warp.depth = args.subproblem_fixed[subproblem];
    unsigned vertices = args.subproblem_starts[subproblem + 1] - args.subproblem_starts[subproblem];
    __syncwarp();
    HB_EACH_OWN (i, warp.depth)
        warp.path[i] = i;
    HB_EACH_OWN (w, args.words)
        hb_frame_at(args, warp, warp.depth)[w] =
            hb_filled_word(w, vertices) ^ hb_filled_word(w, warp.depth);
    return true;
}

HB_DEVICE bool hb_take_task(const hb_bnb_args &args, hb_warp &warp) {
    unsigned ticket;
    if (!hb_queue_claim(args.queue, warp.stop, ticket))
        return false;
    const uint32_t *task = hb_queue_slot(args.queue, ticket);
    hb_enter_subproblem(args, warp, task[HB_TASK_SUBPROBLEM]);
    hb_load_task(args, warp, task, hb_frame_at(args, warp, task[HB_TASK_DEPTH]));
    hb_queue_release(args.queue, ticket);
    return true;
}

/* Turing and the smaller Ampere chips hold at most 16 blocks on a multiprocessor. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 890 && __CUDA_ARCH__ != 800
constexpr unsigned HB_MOST_BLOCKS = 16;
#else
constexpr unsigned HB_MOST_BLOCKS = 24;
#endif

static __global__ void __launch_bounds__(32, HB_MIN(HB_WARPS_PER_MULTIPROCESSOR, HB_MOST_BLOCKS))
    hb_search_with_warps(const hb_bnb_args args) {
    __shared__ hb_warp_cache cache;
    hb_warp warp = {};
    warp.index = blockIdx.x;
    warp.cache = &cache;
    warp.path = args.paths + (size_t)warp.index * args.depths;
    warp.frames = args.frames + (size_t)warp.index * args.depths * hb_frame_words(args);
    warp.classes = args.classes + (size_t)warp.index * 32 * HB_STORED_CLASSES;
    warp.stop = hb_stop_arm(args.stop);
    for (bool subproblems_left = true; !warp.stopped;) {
        subproblems_left = subproblems_left && hb_take_subproblem(args, warp);
        if (!subproblems_left && !hb_take_task(args, warp))
            break;
        hb_read_signals(warp, hb_queue_signals(args.queue));
        hb_search_task(args, warp);
        if (warp.stopped)
            break;
        if (hb_lane() == 0)
            atomicAdd(&args.balances[warp.subproblem], 1);
        hb_queue_finish(args.queue, warp.stop);
    }
    if (hb_lane() == 0 && warp.nodes)
        atomicAdd(&args.mailbox->nodes, (unsigned long long)warp.nodes);
}

#endif
