/* A template once it is loaded: a tree of steps in which every name is resolved. */
#pragma once

#include <libxml/xpath.h>

#include "base/error.h"
#include "template/rows.h"

typedef struct PpStep PpStep;
typedef struct PpEvaluation PpEvaluation;

/* A variable as one expression sees it. */
typedef struct {
    const char *name;
    const PpVariable *variable; /* NULL for a <let> or <param> */
    guint slot;                 /* holds its row or value; PP_NONE for a global */
    const PpStep *formula;      /* a <let> in a table, which is worked out anew for each cell */
} PpReference;

typedef struct {
    xmlXPathCompExpr *xpath; /* NULL if it is just one variable */
    const char *text;
    PpPlace place;
    PpReference *references;
    guint reference_count;
    gboolean needs_table_row;
} PpExpression;

/* Text is a chain of literals and expressions. */
typedef struct PpPiece {
    const char *literal;
    const PpExpression *expression;
    struct PpPiece *next;
} PpPiece;

typedef enum {
    PP_ATTRIBUTE_LITERAL,    /* taken as written */
    PP_ATTRIBUTE_EXPRESSION, /* XPath */
    PP_ATTRIBUTE_KEY,        /* XPath, or a variable's name without its $ */
    /* The rest are text that may hold {expressions}. */
    PP_ATTRIBUTE_TEXT,
    PP_ATTRIBUTE_CHOICE,
    PP_ATTRIBUTE_FIGURE,
    PP_ATTRIBUTE_COUNT,
    PP_ATTRIBUTE_NUMBER,
    PP_ATTRIBUTE_LENGTH,
    PP_ATTRIBUTE_PAGE,
} PpAttributeType;

typedef struct {
    const char *name;
    PpAttributeType type;
    gboolean is_required;
    gboolean is_per_row;
    const char *const *choices;
    guint least, most; /* of a count; a `most` of 0 sets no limit */
} PpAttribute;

/* What may stand in a place. */
typedef enum {
    PP_HOLDS_NOTHING = 0,
    PP_HOLDS_BLOCKS = 1,
    PP_HOLDS_TEXT = 2,
    PP_HOLDS_COLUMNS = 4,
    PP_HOLDS_ITEMS = 8,
    PP_HOLDS_ANY = 15, /* of an element's content: whatever its parent holds */
} PpContent;

typedef struct {
    const char *name;
    unsigned stands_in; /* PpContent */
    unsigned holds;
    const PpAttribute *attributes; /* a NULL name ends them */
    /* Returns whether it took effect, which decides an <else> after it. */
    gboolean (*run)(PpEvaluation *evaluation, const PpStep *step);
    gboolean selects_rows; /* it also takes pp_selection_attributes */
    gboolean is_part;      /* it is written in the language, in templates/parts/ */
} PpElement;

typedef struct PpSetting {
    const PpAttribute *attribute;
    const PpPiece *text; /* NULL if it is empty */
    struct PpSetting *next;
} PpSetting;

struct PpStep {
    const PpElement *element; /* NULL for text */
    PpPlace place;
    PpSetting *settings;
    const PpPiece *text; /* also the default of a <param> */
    PpStep *parameters, *children, *next;
    const PpRowSource *source;
    guint row_slot, value_slot;
    const char *parameter; /* the name by which --set reaches a <param>; or NULL */
    gboolean holds_text;
    gboolean is_formula;
    gboolean is_flag; /* a <param> whose default is yes or no */
    GBytes *png;
};

struct PpTemplate {
    PpArena *arena;
    const PpStep *root;
    guint slot_count;
    GPtrArray *parameters; /* the names that --set takes */
    GPtrArray *xpaths;
    GPtrArray *images;
};

/* "no", "yes" and NULL. */
extern const char *const pp_flag_words[];
/* Each ends with a NULL name. */
extern const PpElement pp_elements[];
extern const PpAttribute pp_selection_attributes[];
/* Those that every row has. They have no getter: their field is a PpRowField. */
extern const PpVariable pp_position_variables[];

typedef enum {
    PP_ROW_FIELD_POSITION,
    PP_ROW_FIELD_IS_LAST,
    PP_ROW_FIELD_LEFT_OUT,
    PP_ROW_FIELD_GROUP,
    PP_ROW_FIELD_MEMBERS,
} PpRowField;

/* NULL if there is none of that name. */
const PpElement *pp_element_find(const char *name);
const PpSetting *pp_step_setting(const PpStep *step, const char *name);
const PpExpression *pp_step_expression(const PpStep *step, const char *name);

/* Checks a value, and gives a choice's index, a number, or a length in points. */
gboolean pp_attribute_read(const PpAttribute *attribute, PpValue value, PpPlace place,
                           double *number, GError **error);

gboolean pp_figure_kind_check(const char *kind, PpPlace place, GError **error);

/* Fails with "WHAT; did you mean ...?". Takes the array of names, which needs no final NULL. */
gboolean pp_fail_unknown(GError **error, PpPlace place, const char *typed, GPtrArray *names,
                         const char *format, ...) G_GNUC_PRINTF(5, 6);

/* A context that prints no error. */
xmlXPathContext *pp_xpath_context_new(void);
