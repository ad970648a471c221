/* The state of one run of a template. Its first error sticks, and ends all further work. */
#pragma once

#include "figure/figure.h"
#include "template/program.h"
#include "template/source_lines.h"

typedef struct {
    GArray *rows; /* PpRow: those to show, and then those only to count */
    guint shown;
    gboolean is_tree;
    PpArena *arena; /* of groups; or NULL */
} PpSelection;

typedef struct {
    PpValue value;
    const PpRow *row;
    guint position;
    const PpSelection *selection;
} PpSlot;

struct PpEvaluation {
    PpData data;
    PpDocument *document;
    GError *error;
    gsize nodes;
    PpSlot *slots;

    xmlXPathContext *xpath;
    const PpExpression *expression; /* the one that XPath is working on */
    const PpValue *arguments;       /* the values of its references */

    /* Where output goes. */
    PpBlock *block;
    GString *text;
    struct PpTableDraft *table;

    const PpStep *repeating; /* the innermost step that has a row */
    PpPlace last_place;      /* of the latest work in a file of the user's */
    gboolean has_title;
    GHashTable *headings, *figures; /* sets of texts: what the document has so far */
    PpSourceTree *source_tree;
};

/* evaluation.c */
void pp_evaluation_init(PpEvaluation *evaluation, const PpTemplate *template,
                        const PpTemplateInput *input, PpDocument *document);
void pp_evaluation_clear(PpEvaluation *evaluation);
/* Counts work against the limit on nodes. FALSE once anything has failed. */
gboolean pp_spend(PpEvaluation *evaluation, gsize nodes, PpPlace place);
PpValue pp_evaluate(PpEvaluation *evaluation, const PpExpression *expression);
/* A text that is just one expression has that expression's value. */
PpValue pp_evaluate_text(PpEvaluation *evaluation, const PpPiece *text);
/* The text inside an element, with its white space collapsed. */
const char *pp_evaluate_content(PpEvaluation *evaluation, const PpStep *step);
void pp_run_steps(PpEvaluation *evaluation, const PpStep *first);
/* An attribute that is absent, empty or missing gives NULL, or the fallback. */
const char *pp_get_text(PpEvaluation *evaluation, const PpStep *step, const char *name);
double pp_get_number(PpEvaluation *evaluation, const PpStep *step, const char *name,
                     double fallback);
guint pp_get_count(PpEvaluation *evaluation, const PpStep *step, const char *name, guint fallback);

/* selection.c */
PpSelection pp_select(PpEvaluation *evaluation, const PpStep *step);
void pp_selection_clear(PpSelection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PpSelection, pp_selection_clear)

typedef struct {
    PpRow focus;
    const PpStep *repeating;
} PpOutside;

/* Makes a row the current one of its step, until pp_leave_row() is given the result. */
PpOutside pp_enter_row(PpEvaluation *evaluation, const PpStep *step, const PpSelection *selection,
                       guint position);
void pp_leave_row(PpEvaluation *evaluation, const PpOutside *outside);
PpValue pp_evaluate_in_row(PpEvaluation *evaluation, const PpStep *step,
                           const PpSelection *selection, guint position,
                           const PpExpression *expression);

/* functions.c */
enum {
    PP_MOST_ARGUMENTS = 3
};

typedef struct {
    const char *name;
    guint least, most;                                                   /* arguments */
    PpValue (*call)(PpEvaluation *evaluation, const PpValue *arguments); /* NULL: XPath's own */
    gboolean takes_figure;
} PpTemplateFunction;

/* A NULL name ends it. */
extern const PpTemplateFunction pp_template_functions[];
const PpTemplateFunction *pp_template_function_find(const char *name);

/* figures.c */
extern const char *const pp_figure_subjects[], *const pp_figure_shows[];
PpValue pp_call_can_draw(PpEvaluation *evaluation, const PpValue *arguments);
PpValue pp_call_is_drawn(PpEvaluation *evaluation, const PpValue *arguments);
PpValue pp_call_figure_title(PpEvaluation *evaluation, const PpValue *arguments);
PpValue pp_call_figure_subtitle(PpEvaluation *evaluation, const PpValue *arguments);

/* excerpts.c */
PpValue pp_call_has_source(PpEvaluation *evaluation, const PpValue *arguments);

/* control.c */
PpValue pp_evaluate_let(PpEvaluation *evaluation, const PpStep *step);

/* blocks.c */
PpBlock *pp_add_block(PpEvaluation *evaluation, const PpStep *step, PpBlockKind kind);

/* What the elements do. */
typedef gboolean PpRunStep(PpEvaluation *evaluation, const PpStep *step);
PpRunStep pp_run_report, pp_run_let, pp_run_if, pp_run_for_each, pp_run_include, pp_run_header,
    pp_run_footer, pp_run_heading, pp_run_paragraph, pp_run_list, pp_run_stat, pp_run_rule,
    pp_run_row, pp_run_stack, pp_run_page_break, pp_run_image, pp_run_source, pp_run_figure,
    pp_run_table, pp_run_column, pp_run_strong, pp_run_code, pp_run_line_break;
