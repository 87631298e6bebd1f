/* The kernel of cuda-bnb, a persistent grid. Each warp searches on its own: together while a node
 * has many candidates (gpu_frames.cuh), then with a node in every lane (gpu_lanes.cuh). Warps take
 * whole parts while there are any, and then balance their work through a queue (gpu/queue.cuh). */
#ifndef HB_CLIQUE_GPU_KERNEL_CUH
#define HB_CLIQUE_GPU_KERNEL_CUH

#include "clique/gpu_lanes.cuh"

constexpr unsigned HB_WARPS_PER_BLOCK = 4, HB_BLOCK_THREADS = 32 * HB_WARPS_PER_BLOCK;

/* Loads the task's path, and its candidates into `set`. */
HB_DEVICE void hb_load_task(const hb_gpu_search &search, hb_warp &warp, const uint32_t *task,
                            uint32_t *set) {
    __syncwarp();
    warp.depth = __ldcg(task + HB_TASK_DEPTH);
    task += HB_TASK_HEAD;
    HB_EACH_OWN (w, search.words)
        set[w] = __ldcg(task + w);
    HB_EACH_OWN (i, warp.depth)
        warp.path[i] = __ldcg(task + search.words + i);
}

/* Searches below a frame that fits the lanes, and then all that they put off. */
HB_DEVICE void hb_hand_to_lanes(const hb_gpu_search &search, hb_warp &warp, uint32_t *frame) {
    warp.frames_end = warp.depth;
    for (bool put_off = false;; put_off = true) {
        unsigned count = hb_count_set(frame, search.words);
        if (warp.depth + count > warp.best)
            hb_search_in_lanes(search, warp, count,
                               hb_renumber(search, warp, frame, count, put_off));
        if (warp.stopped || warp.put_off_top == warp.put_off_bottom)
            break;
        hb_load_task(search, warp, hb_put_off_at(search, warp, --warp.put_off_top), frame);
    }
    warp.depth = warp.frames_end;
}

/* Colours the node in hand. Returns whether the warp must branch on it as a frame; if not, the node
 * was pruned, or the lanes have searched it. */
HB_DEVICE bool hb_open_frame(const hb_gpu_search &search, hb_warp &warp) {
    if (uint32_t *clique =
            warp.depth > warp.best ? hb_claim_best(search, warp, warp.depth) : nullptr) {
        hb_copy_path(warp, warp.depth, clique);
        hb_publish_best(search, warp, warp.depth);
    }
    uint32_t *frame = hb_frame_at(search, warp, warp.depth);
    if (hb_count_set(frame, search.words) > HB_LANE_VERTICES)
        return hb_colour_frame(search, warp, frame);
    hb_hand_to_lanes(search, warp, frame);
    return false;
}

HB_DEVICE void hb_search_task(const hb_gpu_search &search, hb_warp &warp) {
    const unsigned task_depth = warp.first_depth = warp.depth;
    /* Frames shallower than this were coloured before the best clique grew, and may now shrink. */
    unsigned stale_above = 0, coloured_for = warp.best;
    warp.nodes++;
    for (bool colour = true; !warp.stopped;) {
        unsigned v = HB_NO_VERTEX;
        uint32_t *frame = hb_frame_at(search, warp, warp.depth);
        if (!colour || hb_open_frame(search, warp)) {
            warp.first_depth = min(warp.first_depth, warp.depth);
            hb_stop_due(warp.stop);
            hb_check_in(search, warp);
            while (hb_heed(warp, hb_queue_signals(search.queue)) &&
                   hb_give_branch(search, warp, warp.depth + 1)) {
            }
            v = hb_next_branch(search, frame);
        }
        if (warp.best != coloured_for) {
            coloured_for = warp.best;
            stale_above = warp.depth + 1;
        }
        if (v != HB_NO_VERTEX) {
            hb_take_branch(search, warp, frame, v, frame + hb_frame_words(search));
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

HB_DEVICE void hb_enter_part(const hb_gpu_search &search, hb_warp &warp, unsigned part) {
    warp.part = part;
    warp.matrix = search.rows + (size_t)search.part_starts[part] * search.words;
}

/* A part's root has no path, and every vertex as a candidate. */
HB_DEVICE bool hb_take_part(const hb_gpu_search &search, hb_warp &warp) {
    unsigned part = hb_from_lane(hb_lane() ? 0 : atomicAdd(&search.news->next_part, 1), 0);
    if (part >= search.parts)
        return false;
    hb_enter_part(search, warp, part);
    warp.depth = 0;
    unsigned vertices = search.part_starts[part + 1] - search.part_starts[part];
    HB_EACH_OWN (w, search.words)
        warp.frames[w] = hb_filled_word(w, vertices);
    return true;
}

HB_DEVICE bool hb_take_task(const hb_gpu_search &search, hb_warp &warp) {
    unsigned ticket;
    if (!hb_queue_claim(search.queue, warp.stop, ticket))
        return false;
    const uint32_t *task = hb_queue_slot(search.queue, ticket);
    hb_enter_part(search, warp, __ldcg(task + HB_TASK_PART));
    hb_load_task(search, warp, task, hb_frame_at(search, warp, __ldcg(task + HB_TASK_DEPTH)));
    hb_queue_release(search.queue, ticket);
    return true;
}

/* Five blocks to a multiprocessor leave enough registers for the widest lanes. */
static __global__ void __launch_bounds__(HB_BLOCK_THREADS, 5)
    hb_search_with_warps(const hb_gpu_search search) {
    __shared__ hb_warp_cache caches[HB_WARPS_PER_BLOCK];
    hb_warp warp = {};
    warp.index = blockIdx.x * HB_WARPS_PER_BLOCK + threadIdx.x / 32;
    warp.cache = &caches[threadIdx.x / 32];
    warp.path = search.paths + (size_t)warp.index * search.depths;
    warp.frames = search.frames + (size_t)warp.index * search.depths * hb_frame_words(search);
    warp.stop = hb_stop_arm(search.stop);
    for (bool parts_left = true; !warp.stopped;) {
        parts_left = parts_left && hb_take_part(search, warp);
        if (!parts_left && !hb_take_task(search, warp))
            break;
        hb_heed(warp, hb_queue_signals(search.queue));
        hb_search_task(search, warp);
        if (!warp.stopped)
            hb_queue_finish(search.queue, warp.stop);
    }
    if (hb_lane() == 0 && warp.nodes)
        atomicAdd(&search.news->nodes, (unsigned long long)warp.nodes);
}

#endif
