/* A work queue for the warps of a persistent grid. An idle warp takes a ticket and sleeps on that
 * slot of a ring. A busy warp that sees more tickets than tasks fills the next slot. A count of
 * unfinished tasks ends the search. Every function is called by a whole warp.
 *
 * A warp offers one task for each look at the signals, so tasks outrun tickets by less than the
 * number of warps, and a ring of twice that size never blocks for good. */
#ifndef HB_GPU_QUEUE_CUH
#define HB_GPU_QUEUE_CUH

#include "gpu/stop.cuh"
#include "gpu/warp.cuh"

/* All that a busy warp must watch, in one 16-byte load. */
struct alignas(16) hb_signals {
    unsigned best; /* the search's own to use */
    unsigned tickets, tasks;
    unsigned stop; /* also raised when no work is left */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the gap is the point */
struct hb_queue_state {
    hb_signals signals;
    alignas(128) unsigned unfinished; /* off the line that every warp reads */
};

struct hb_queue {
    hb_queue_state *state;
    /* For each slot: the first ticket of the ring's current lap, plus 1 while it holds a task. */
    unsigned *turns;
    uint32_t *slots;
    unsigned capacity; /* a power of two */
    unsigned slot_words;
};

HB_DEVICE hb_signals hb_queue_signals(const hb_queue &queue) {
    hb_signals seen;
    asm volatile("ld.volatile.global.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(seen.best), "=r"(seen.tickets), "=r"(seen.tasks), "=r"(seen.stop)
                 : "l"(&queue.state->signals));
    return seen;
}

/* Lanes need not load at the same instant, but must all take the same branches. */
HB_DEVICE hb_signals hb_signals_agree(hb_signals seen) {
    return hb_signals{hb_from_lane(seen.best, 0), hb_from_lane(seen.tickets, 0),
                      hb_from_lane(seen.tasks, 0), hb_from_lane(seen.stop, 0)};
}

HB_DEVICE bool hb_signals_demand(const hb_signals &seen) {
    return (int)(seen.tickets - seen.tasks) > 0;
}

HB_DEVICE uint32_t *hb_queue_slot(const hb_queue &queue, unsigned ticket) {
    return queue.slots + (size_t)(ticket & (queue.capacity - 1)) * queue.slot_words;
}

/* Draws the counter's next ticket and waits for its slot. False if the search stopped first. */
HB_DEVICE bool hb_queue_await(const hb_queue &queue, const hb_device_stop &stop, unsigned *counter,
                              unsigned filled, unsigned &ticket) {
    ticket = hb_from_lane(hb_lane() ? 0 : atomicAdd(counter, 1), 0);
    const volatile unsigned *turn = &queue.turns[ticket & (queue.capacity - 1)];
    const unsigned wanted = (ticket & ~(queue.capacity - 1)) + filled;
    for (unsigned naps = 1; hb_ballot(*turn != wanted); naps++) {
#if __CUDA_ARCH__ >= 700
        __nanosleep(min(naps, 8U) * 256);
#endif
        if (naps % 8 == 0 && hb_ballot(hb_stop_due(stop)))
            return false;
    }
    __threadfence();
    return true;
}

HB_DEVICE void hb_queue_pass_slot(const hb_queue &queue, unsigned ticket, unsigned advance) {
    __threadfence();
    __syncwarp();
    if (hb_lane() == 0)
        atomicExch(&queue.turns[ticket & (queue.capacity - 1)],
                   (ticket & ~(queue.capacity - 1)) + advance);
    __syncwarp();
}

/* Taking: claim, read the slot, release, work, finish. */
HB_DEVICE bool hb_queue_claim(const hb_queue &queue, const hb_device_stop &stop, unsigned &ticket) {
    return hb_queue_await(queue, stop, &queue.state->signals.tickets, 1, ticket);
}

HB_DEVICE void hb_queue_release(const hb_queue &queue, unsigned ticket) {
    hb_queue_pass_slot(queue, ticket, queue.capacity);
}

HB_DEVICE void hb_queue_finish(const hb_queue &queue, const hb_device_stop &stop) {
    if (hb_lane() == 0 && atomicSub(&queue.state->unfinished, 1) == 1)
        hb_stop_raise(stop);
    __syncwarp();
}

/* Giving: reserve, write the slot, publish. */
HB_DEVICE bool hb_queue_reserve(const hb_queue &queue, const hb_device_stop &stop,
                                unsigned &ticket) {
    if (hb_lane() == 0)
        atomicAdd(&queue.state->unfinished, 1);
    return hb_queue_await(queue, stop, &queue.state->signals.tasks, 0, ticket);
}

HB_DEVICE void hb_queue_publish(const hb_queue &queue, unsigned ticket) {
    hb_queue_pass_slot(queue, ticket, 1);
}

#endif
