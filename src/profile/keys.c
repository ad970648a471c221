#include "profile/keys.h"

const char *const pp_metric_keys[PP_METRIC_COUNT] = {
    [PP_METRIC_INCLUSIVE_PCT] = "inclusive_pct",
    [PP_METRIC_EXCLUSIVE_PCT] = "exclusive_pct",
    [PP_METRIC_INCLUSIVE_TIME] = "inclusive_time",
    [PP_METRIC_EXCLUSIVE_TIME] = "exclusive_time",
    [PP_METRIC_SLOWEST_INCLUSIVE_TIME] = "slowest_inclusive_time",
    [PP_METRIC_SLOWEST_EXCLUSIVE_TIME] = "slowest_exclusive_time",
    [PP_METRIC_WITH_CALLEES_PCT] = "with_callees_pct",
    [PP_METRIC_CALLS] = "calls",
    [PP_METRIC_THREADS] = "threads",
    [PP_METRIC_DEVIATION_PCT] = "deviation_pct",
    [PP_METRIC_DEVIATION_TIME] = "deviation_time",
    [PP_METRIC_GFLOPS] = "gflops",
    [PP_METRIC_VECTORIZATION_PCT] = "vectorization_pct",
    [PP_METRIC_VECTOR_LENGTH_PCT] = "vector_length_pct",
    [PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER] = "speedup_no_scalar_integer",
    [PP_METRIC_SPEEDUP_FP_VECTORIZED] = "speedup_fp_vectorized",
    [PP_METRIC_SPEEDUP_FULLY_VECTORIZED] = "speedup_fully_vectorized",
    [PP_METRIC_SPEEDUP_BALANCED] = "speedup_balanced",
    [PP_METRIC_STRIDE_0] = "stride_0",
    [PP_METRIC_STRIDE_1] = "stride_1",
    [PP_METRIC_STRIDE_N] = "stride_n",
    [PP_METRIC_STRIDE_UNKNOWN] = "stride_unknown",
    [PP_METRIC_STRIDE_INDIRECT] = "stride_indirect",
    [PP_METRIC_ARRAY_ACCESS_PCT] = "array_access_pct",
    [PP_METRIC_REPEATS_MIN_TIME] = "repeats_min_time",
    [PP_METRIC_REPEATS_MEDIAN_TIME] = "repeats_median_time",
    [PP_METRIC_REPEATS_MAX_TIME] = "repeats_max_time",
    [PP_METRIC_CATEGORIES] = "categories",
    [PP_METRIC_COMPILE_OPTIONS] = "compile_options",
};

const char *const pp_fact_keys[PP_FACT_COUNT] = {
    [PP_FACT_APPLICATION] = "application",
    [PP_FACT_DATE] = "date",
    [PP_FACT_PROFILER] = "profiler",
    [PP_FACT_MACHINE] = "machine",
    [PP_FACT_ARCHITECTURE] = "architecture",
    [PP_FACT_COMPILER] = "compiler",
    [PP_FACT_FLAGS] = "flags",
    [PP_FACT_SETTINGS] = "settings",
};

const char *const pp_level_keys[PP_LEVEL_INNERMOST + 1] = {
    [PP_LEVEL_SINGLE] = "single",
    [PP_LEVEL_OUTERMOST] = "outermost",
    [PP_LEVEL_IN_BETWEEN] = "in_between",
    [PP_LEVEL_INNERMOST] = "innermost",
};

const char *const pp_listing_keys[PP_LISTING_LOOPS + 1] = {
    [PP_LISTING_FUNCTIONS] = "functions",
    [PP_LISTING_TREE] = "tree",
    [PP_LISTING_LOOPS] = "loops",
};

const PpRowKey pp_function_row_keys[] = {
    { PP_METRIC_INCLUSIVE_PCT, "coverage_pct", NULL, "Coverage (%)" },
    { PP_METRIC_INCLUSIVE_TIME, "time_s", "weight", "Time" },
    { 0 },
};

const PpRowKey pp_loop_row_keys[] = {
    { PP_METRIC_EXCLUSIVE_PCT, "exclusive_pct", NULL, "Exclusive coverage (%)" },
    { PP_METRIC_INCLUSIVE_PCT, "inclusive_pct", NULL, "Inclusive coverage (%)" },
    { PP_METRIC_EXCLUSIVE_TIME, "exclusive_time_s", "exclusive_weight", "Exclusive time" },
    { PP_METRIC_INCLUSIVE_TIME, "inclusive_time_s", "inclusive_weight", "Inclusive time" },
    { 0 },
};
