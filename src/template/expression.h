/* Compiles expressions. XPath takes a wrong name for false, so all names are checked here first. */
#pragma once

#include "template/program.h"

/* The names in reach: a chain of rows and of values named by <let> and <param>. */
typedef struct PpScope {
    const struct PpScope *outer;
    const PpRowSource *source; /* of a row */
    const char *name;          /* of a value */
    const PpStep *formula;
    guint slot;
    guint length;
    gboolean needs_table_row;
    gboolean is_flag;
} PpScope;

typedef struct {
    PpTemplate *template;
    xmlXPathContext *xpath;
    const PpScope *scope; /* NULL: only the global variables */
    PpPlace place;
} PpExpressionContext;

/* Results belong to the template. */
const PpExpression *pp_expression_compile(const PpExpressionContext *context, const char *text,
                                          GError **error);

/* Compiles text with {expressions}; `*pieces` is NULL if it is empty. */
gboolean pp_text_compile(const PpExpressionContext *context, const char *text,
                         const PpPiece **pieces, GError **error);

/* Whether all of the text is one name, such as a variable may have. */
gboolean pp_is_variable_name(const char *text);
