/* Numbers as people and spreadsheets write them. */
#pragma once

#include "base/number.h"
#include "read/delimited.h"

/* Anything larger is a mistake, and its sums and products could overflow. */
#define PP_LARGEST_VALUE 1e30

typedef enum {
    PP_MARK_UNKNOWN,
    PP_MARK_POINT,
    PP_MARK_COMMA,
} PpDecimalMark;

typedef enum {
    PP_CELL_NUMBER,
    PP_CELL_MISSING,   /* empty, NA and the like */
    PP_CELL_AMBIGUOUS, /* 1,234 in a table that does not show its decimal mark */
    PP_CELL_TEXT,
} PpCellKind;

typedef enum {
    PP_QUANTITY_UNKNOWN,
    PP_QUANTITY_PERCENT,
    PP_QUANTITY_TIME,
    PP_QUANTITY_EVENTS,
} PpQuantity;

typedef struct {
    const char *name;
    PpQuantity quantity;
    double scale; /* to seconds */
} PpUnit;

typedef struct {
    PpCellKind kind;
    double number;      /* NAN unless it is one; not scaled by the unit */
    const PpUnit *unit; /* written after the number, or NULL */
} PpValue;

/* NULL if the text names no unit. */
const PpUnit *pp_unit_find(const char *text, gsize length);

PpValue pp_cell_unusual_value(PpCell cell, PpDecimalMark mark);

static inline PpValue
pp_cell_value(PpCell cell, PpDecimalMark mark)
{
    double number;

    if (cell.text[0] == 'N' && cell.text[1] == 'A' && cell.length == 2) {
        return (PpValue){ .kind = PP_CELL_MISSING, .number = NAN };
    }
    if (mark != PP_MARK_COMMA && pp_number_parse(cell.text, cell.length, &number)) {
        return (PpValue){ .kind = PP_CELL_NUMBER, .number = number };
    }
    return pp_cell_unusual_value(cell, mark);
}

/* The decimal mark that this cell proves its table to use, if any. */
PpDecimalMark pp_cell_decimal_mark(PpCell cell);

static inline PpCell
pp_cell_of(char *text)
{
    return (PpCell){ text, strlen(text) };
}

/* Undoes, in place, what pages and editors do to spaces, dashes and brackets. */
char *pp_straighten(char *text);
