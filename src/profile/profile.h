/* What the inputs state: runs, their functions and their loops.
 *
 * Every string here comes from pp_profile_intern(): it is clean text, lives as long as the profile,
 * and equals another exactly when their pointers do. A missing number is NAN, a missing text NULL.
 */
#pragma once

#include <glib.h>
#include <perfplate/perfplate.h>

#include "base/error.h"
#include "profile/sheet.h"

/* In place of the index of a run, function, group or loop. */
#define PP_NONE G_MAXUINT

typedef struct {
    const char *file;            /* NULL: no source information */
    guint first_line, last_line; /* 0: not known */
} PpLines;

typedef struct {
    const char *name;   /* as in the input, entities decoded and demangled */
    const char *alias;  /* the user's replacement for its short name */
    const char *module; /* "" if the input names none */
    PpLines lines;
    guint input_row; /* equal in two runs of an input that share a row of one table */
} PpFunction;

typedef enum {
    PP_LEVEL_UNKNOWN,
    PP_LEVEL_SINGLE,
    PP_LEVEL_OUTERMOST,
    PP_LEVEL_IN_BETWEEN,
    PP_LEVEL_INNERMOST,
} PpLevel;

typedef struct {
    PpLines lines;
    int id;         /* the profiler's; unique within a module */
    guint function; /* index in the run; PP_NONE never */
    guint parent;   /* index in the run, if parent_is_stated; PP_NONE at the top level */
    guint8 level;   /* PpLevel, as the input states it */
    guint8 parent_is_stated;
    guint8 has_children;     /* marked so in a tree */
    guint8 has_more_regions; /* "[...]": its lines are only the outer range of several */
} PpLoop;

/* What a run's rows are, which decides what may be said about the time outside them. */
typedef enum {
    PP_LISTING_FUNCTIONS, /* functions with their own values; any loops have stated parents or none
                           */
    PP_LISTING_TREE,      /* the same, with loops in pre-order whose depth was lost */
    PP_LISTING_LOOPS,     /* loops only: functions are mere names, without values */
} PpListing;

typedef enum {
    PP_FACT_APPLICATION, /* the executable's module name */
    PP_FACT_DATE,        /* YYYY-MM-DD, perhaps with " HH:MM:SS" */
    PP_FACT_PROFILER,    /* its name and version */
    PP_FACT_MACHINE,     /* the processor's model */
    PP_FACT_ARCHITECTURE,
    PP_FACT_COMPILER, /* its name and version, short: "GCC 14.2.0" */
    PP_FACT_FLAGS,
    PP_FACT_SETTINGS, /* as in "OMP_NUM_THREADS=4" */
    PP_FACT_COUNT,
} PpFact;

/* A named figure of a whole run. */
typedef struct {
    const char *name;
    double value;
} PpMeasure;

typedef struct {
    const char *label;
    gboolean label_is_stated; /* by the input or the user, and not a default such as "run_0" */
    guint input;              /* index in the profile */
    PpListing listing;

    /* NULL for seconds; or else a plural noun such as "cycles" or "samples". */
    const char *unit;
    /* How time was measured ("ONE View", "perf cpu-clock", "gprof"). Two runs compare only if their
     * units are equal and their clocks are equal or one is NULL. */
    const char *clock;
    double wall_time;     /* stated */
    double profiled_time; /* stated: the base of every coverage */
    double resolution;    /* of the times and percentages: 0.01 if they have two decimals, or 0 */
    guint threads;        /* stated, over all processes; 0: not known */
    guint processes;
    const char *facts[PP_FACT_COUNT];
    GArray *categories;     /* PpMeasure: "Exe", "OMP", "MPI", ... in percent of profiled time */
    GArray *global_metrics; /* PpMeasure, named as in the input */
    GArray *repeats;        /* double: the wall time of each repetition, in a stability report */
    guint repeat_count;     /* more than `repeats` holds if the input gives only a summary */

    GArray *functions; /* PpFunction */
    PpSheet function_values;
    GArray *loops; /* PpLoop */
    PpSheet loop_values;
    GHashTable *loop_regions; /* loop index -> GArray of PpLines, where the input lists them */
} PpRun;

typedef struct {
    const char *name;     /* the shortest ending of its path that tells it from the others */
    const char *format;   /* for people: "MAQAO ONE View loops index" */
    const char *sha256;   /* NULL if it was not asked for */
    gboolean is_restored; /* from JSON: its name, format and hash are those of the original */
    GPtrArray *paths;     /* of what was read, or NULL; never shown whole */
    guint skipped_lines;
    guint redacted_paths;
    GPtrArray *notes; /* plain sentences on how it was read, which reports show as caveats */
} PpInput;

struct PpProfile {
    GPtrArray *inputs; /* PpInput */
    GPtrArray *runs;   /* PpRun */
    GArray *files;     /* which files were read, so that no output replaces one */
    GStringChunk *strings;
    GHashTable *interned;
    GHashTable *with_slash; /* those of the strings that may hold a path */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpProfile, pp_profile_free)

/* The profile's one copy of the text, cleaned by pp_text_clean(). NULL stays NULL. */
const char *pp_profile_intern(PpProfile *profile, const char *text);

/* The same, but quicker if the text is `likely`, a string of the profile or NULL. */
static inline const char *
pp_profile_intern_again(PpProfile *profile, const char *text, const char *likely)
{
    return g_strcmp0(text, likely) == 0 ? likely : pp_profile_intern(profile, text);
}

PpInput *pp_profile_add_input(PpProfile *profile, const char *name);

void pp_profile_note_file(PpProfile *profile, const char *path);
gboolean pp_profile_was_read_from(const PpProfile *profile, const char *path);

/* Adds an empty run, in seconds, to the last input. Fails past the limit on runs. */
PpRun *pp_profile_append_run(PpProfile *profile, const char *label, PpPlace place, GError **error);

/* Frees the parts of a run that hold names, which a view may have copies of. */
void pp_run_free_rows(PpRun *run);

/* Both return the new row's index. */
guint pp_run_add_function(PpRun *run, PpFunction function);
guint pp_run_add_loop(PpRun *run, PpLoop loop);

void pp_run_add_loop_region(PpRun *run, guint loop, PpLines lines);

static inline PpRun *
pp_profile_run(const PpProfile *profile, guint index)
{
    return profile->runs->pdata[index];
}

static inline PpInput *
pp_profile_input(const PpProfile *profile, guint index)
{
    return profile->inputs->pdata[index];
}

static inline PpFunction *
pp_run_function(const PpRun *run, guint index)
{
    return &g_array_index(run->functions, PpFunction, index);
}

static inline PpLoop *
pp_run_loop(const PpRun *run, guint index)
{
    return &g_array_index(run->loops, PpLoop, index);
}
