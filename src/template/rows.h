/* The analysis as templates see it: sources of rows, and the variables that each row has. */
#pragma once

#include "template/template.h"

typedef enum {
    PP_VALUE_MISSING,
    PP_VALUE_NUMBER,
    PP_VALUE_ID, /* a number that names something, and so has no thousands separator */
    PP_VALUE_TEXT,
    PP_VALUE_TRUTH,
} PpValueKind;

typedef struct {
    PpValueKind kind;
    double number;    /* NAN unless it is a number, an id or a truth */
    const char *text; /* rich text that lives as long as the document */
} PpValue;

typedef struct PpMembers PpMembers;

/* What a row is about. Indices that it does not have are PP_NONE. */
typedef struct {
    guint input, run, group, function, loop;
    guint input_row;    /* of a table that several runs share */
    guint index;        /* in whatever its source lists */
    guint16 depth;      /* in a tree */
    guint8 is_excluded; /* by --only: counted, but never shown */
    const char *name;
    const PpMembers *members; /* of a row made by grouping */
} PpRow;

struct PpMembers {
    PpValue key;
    const PpRow *rows;
    guint count;
};

typedef struct {
    const PpTemplateInput *input;
    const PpAnalysis *analysis;
    PpArena *arena;
    PpScaleName scale;
    PpRow focus;             /* what the enclosing rows are about, taken together */
    GHashTable **input_rows; /* per run, built on first use: input row -> function + 1 */
} PpData;

typedef enum {
    PP_VARIABLE_ADDS = 1,     /* the values of several rows may be summed */
    PP_VARIABLE_CODE = 2,     /* a name from the program */
    PP_VARIABLE_DECIMALS = 4, /* a measure, even where it happens to be whole */
    PP_VARIABLE_TIME = 8,     /* in the run's unit; a measure too */
    PP_VARIABLE_AMOUNT = PP_VARIABLE_ADDS | PP_VARIABLE_DECIMALS,
} PpVariableFlags;

typedef struct {
    const char *name;
    PpValue (*get)(const PpData *data, const PpRow *row, int field);
    int field;
    unsigned flags;
} PpVariable;

enum {
    PP_VARIABLE_LISTS = 4
};

typedef struct {
    const char *name;
    const char *noun;
    void (*list)(const PpData *data, GArray *rows);
    const PpVariable *variables[PP_VARIABLE_LISTS]; /* each list ends with a NULL name */
    gboolean is_tree;
    gboolean is_prose; /* its rows are sentences, not data */
} PpRowSource;

/* A NULL ends it. */
extern const PpRowSource *const pp_row_sources[];
/* The variables that are always there. They describe the focus, and it lists no rows. */
extern const PpRowSource pp_global_source;

extern const PpRowSource pp_runs_source, pp_inputs_source, pp_repeats_source, pp_facts_source,
    pp_metrics_source, pp_categories_source, pp_functions_source, pp_symbols_source,
    pp_loops_source, pp_tree_source, pp_columns_source, pp_input_rows_source, pp_comparison_source,
    pp_compared_loops_source, pp_findings_source, pp_key_figures_source, pp_checks_source,
    pp_caveats_source, pp_figures_source;
extern const PpVariable pp_run_variables[], pp_input_variables[];

void pp_data_init(PpData *data, const PpTemplateInput *input, PpArena *arena);
void pp_data_clear(PpData *data);

/* Narrows the focus to a row. */
void pp_data_focus(PpData *data, const PpRow *row);

/* The row's own run, or else the one in focus, or else the main one. */
guint pp_data_run(const PpData *data, const PpRow *row);

/* A row that is about nothing but its index. */
PpRow pp_row_at(guint index);
/* Appends the rows 0 to count − 1, of which those from `kept` on are excluded. */
void pp_rows_add_range(GArray *rows, guint count, guint kept);

PpValue pp_get_row_name(const PpData *data, const PpRow *row, int field);

/* For a row made by grouping: the sum if the variable adds, or else what all members agree on. */
PpValue pp_variable_value(const PpVariable *variable, const PpData *data, const PpRow *row);

/* Numbers by size, before texts by their bytes, before what is missing. */
int pp_value_compare(PpValue a, PpValue b);
gboolean pp_value_is_true(PpValue value);
/* A text counts if it spells a number. */
double pp_value_number(PpValue value);
const char *pp_value_print(PpValue value, PpArena *arena);

static inline const PpBreakdown *
pp_data_breakdown(const PpData *data, const PpRow *row)
{
    return data->analysis->breakdowns[pp_data_run(data, row)];
}

static inline PpValue
pp_value_of_number(double number)
{
    return isfinite(number) ? (PpValue){ .kind = PP_VALUE_NUMBER, .number = number }
                            : (PpValue){ .number = NAN };
}

static inline PpValue
pp_missing(void)
{
    return pp_value_of_number(NAN);
}

/* For a count in which 0 means that it is not known. */
static inline PpValue
pp_value_of_known(guint count)
{
    return count > 0 ? pp_value_of_number(count) : pp_missing();
}

static inline PpValue
pp_value_of_id(double id)
{
    return (PpValue){ .kind = PP_VALUE_ID, .number = id };
}

/* A template's own text, which prints as nothing if it is empty. */
static inline PpValue
pp_value_of_words(const char *text)
{
    return (PpValue){ .kind = PP_VALUE_TEXT, .number = NAN, .text = text };
}

/* A text of the profile's, which is missing if it is empty. */
static inline PpValue
pp_value_of_text(const char *text)
{
    return text != NULL && *text != '\0' ? pp_value_of_words(text) : pp_missing();
}

static inline gboolean
pp_value_is_blank(PpValue value)
{
    return value.kind == PP_VALUE_MISSING || (value.text != NULL && *value.text == '\0');
}

static inline PpValue
pp_value_of_truth(gboolean truth)
{
    return (PpValue){ .kind = PP_VALUE_TRUTH, .number = truth ? 1 : 0 };
}
