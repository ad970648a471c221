#pragma once

#include "profile/profile.h"

/* Gives the runs short, distinct labels, taken from what differs between them. Call it once all
 * inputs are read; labels that are already stated and distinct stay. */
void pp_label_runs(PpProfile *profile);

/* What a label such as "8 threads" or "1 rank" says. */
typedef struct {
    guint count;      /* 0 for any other label */
    const char *noun; /* "thread" or "rank" */
} PpWorkers;

PpWorkers pp_label_workers(const char *label);
