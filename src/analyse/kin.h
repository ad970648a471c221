/* The groups of several runs that are one function. Only the matching of functions needs this. */
#pragma once

#include "analyse/breakdown.h"
#include "analyse/runtime.h"

/* One group of one run. Members are the same function if name, module and variant are equal. */
typedef struct {
    const char *name;
    const char *module;  /* without its version; "" for the executable */
    const char *variant; /* "" unless namesakes must stay apart; then a name that shows it */
    const PpRuntimeFamily *family;
    const PpGroup *group;
    const PpFunction *function; /* the group's hottest */
    guint run;
} PpMember;

/* Consecutive members. */
typedef struct PpKin {
    PpMember *members;
    guint count;
    struct PpKin *joins; /* the function that it is guessed to be, or NULL */
    guint row;
} PpKin;

/* A build that inlines `step_kernel` into `step` has only the one, and the others only the other.
 * This lets `step` join it. */
void pp_guess_inlined_kernels(PpKin *kins, guint count);
