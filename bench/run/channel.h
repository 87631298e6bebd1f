/* Rows over a socket, between the driver and its worker. */
#ifndef BENCH_RUN_CHANNEL_H
#define BENCH_RUN_CHANNEL_H

#include "results/row.h"

/* Both return false once the other end has gone. */
bool channel_send(int socket, const row *message);
bool channel_receive(int socket, row *message);

#endif
