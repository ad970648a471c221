/* The names under which JSON stores a profile's enumerations. Stored files depend on them. */
#pragma once

#include "profile/profile.h"

#define PP_JSON_VERSION 1

/* Each is indexed by its enumeration. PP_METRIC_NONE and PP_LEVEL_UNKNOWN have NULL. */
extern const char *const pp_metric_keys[PP_METRIC_COUNT];
extern const char *const pp_fact_keys[PP_FACT_COUNT];
extern const char *const pp_level_keys[PP_LEVEL_INNERMOST + 1];
extern const char *const pp_listing_keys[PP_LISTING_LOOPS + 1];

/* A share or a time that has a key of its own in the object of a function or a loop. */
typedef struct {
    PpMetric metric;
    const char *key;
    const char *weight_key; /* of a time: the key if the run's unit is not seconds */
    const char *header;     /* for a file that names no columns */
} PpRowKey;

/* Both end with PP_METRIC_NONE. */
extern const PpRowKey pp_function_row_keys[];
extern const PpRowKey pp_loop_row_keys[];

static inline const char *
pp_row_key(const PpRowKey *row_key, const PpRun *run)
{
    return run->unit != NULL && row_key->weight_key != NULL ? row_key->weight_key : row_key->key;
}
