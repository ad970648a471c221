#include "read/table/header.h"

#include "base/rich.h"

enum {
    UNSCOPED = PP_HEADER_UNSCOPED,
    ONEVIEW = PP_HEADER_ONEVIEW,
};

/* Columns that say what a row is. The whole header is one of the names. */
static const struct {
    PpRole role;
    PpHeaderFlags flags;
    const char *names[17];
} roles[] = {
    { PP_ROLE_NAME,
      0,
      { "name", "source function", "function name", "function", "functions", "symbol", "routine",
        "subroutine", "procedure", "method", "kernel", "region", "benchmark", "phase", "task",
        "timer" } },
    { PP_ROLE_MODULE, 0, { "module", "library", "shared object", "dso", "binary" } },
    { PP_ROLE_LOOP_ID, 0, { "loop id" } },
    { PP_ROLE_LOOP_ID, PP_HEADER_VAGUE, { "id", "loop" } },
    { PP_ROLE_LOCATION, 0, { "source location", "source info", "location" } },
    { PP_ROLE_SOURCE_FILE, 0, { "source file", "file" } },
    { PP_ROLE_SOURCE_LINES, 0, { "source lines", "lines", "line" } },
    { PP_ROLE_LEVEL, PP_HEADER_VAGUE, { "level" } },
    { PP_ROLE_BUILD, 0, { "build", "run", "compiler", "variant", "configuration", "config" } },
};

/* Columns of values. A header starts with the words, and may go on with a run's label and a unit.
 * The longest match counts. Entries without a metric keep a shorter one from matching. */
static const struct {
    const char *words;
    PpMetric metric;
    int flags;
} metrics[] = {
    { "inclusive coverage", PP_METRIC_INCLUSIVE_PCT, ONEVIEW },
    { "inc time p", PP_METRIC_INCLUSIVE_PCT, ONEVIEW },
    { "time p", PP_METRIC_INCLUSIVE_PCT, UNSCOPED | ONEVIEW },
    { "coverage", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "cov", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "self", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "percent", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "percentage", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "pct", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "share", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "overhead", PP_METRIC_INCLUSIVE_PCT, UNSCOPED },
    { "exclusive coverage", PP_METRIC_EXCLUSIVE_PCT, ONEVIEW },
    { "coverage excluding loops", PP_METRIC_EXCLUSIVE_PCT, ONEVIEW },
    { "exc time p", PP_METRIC_EXCLUSIVE_PCT, ONEVIEW },
    { "inclusive time wrt wall time", PP_METRIC_INCLUSIVE_TIME, ONEVIEW },
    { "inc time wrt wall time", PP_METRIC_INCLUSIVE_TIME, ONEVIEW },
    { "inc time s", PP_METRIC_INCLUSIVE_TIME, ONEVIEW },
    { "time wrt wall time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED | ONEVIEW },
    { "self time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "exclusive time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "own time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "seconds", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "cpu time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "wall time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "elapsed time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "elapsed", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "execution time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "run time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "duration", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "total time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "time average", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "inclusive time", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "cycles", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "samples", PP_METRIC_INCLUSIVE_TIME, UNSCOPED },
    { "exclusive time wrt wall time", PP_METRIC_EXCLUSIVE_TIME, ONEVIEW },
    { "exc time s", PP_METRIC_EXCLUSIVE_TIME, ONEVIEW },
    { "max inclusive time over threads", PP_METRIC_SLOWEST_INCLUSIVE_TIME, ONEVIEW },
    { "max inc time over threads", PP_METRIC_SLOWEST_INCLUSIVE_TIME, ONEVIEW },
    { "inc time s max", PP_METRIC_SLOWEST_INCLUSIVE_TIME, ONEVIEW },
    { "max time over threads", PP_METRIC_SLOWEST_INCLUSIVE_TIME, UNSCOPED | ONEVIEW },
    { "time s max", PP_METRIC_SLOWEST_INCLUSIVE_TIME, UNSCOPED | ONEVIEW },
    { "time max s tid", PP_METRIC_SLOWEST_INCLUSIVE_TIME, UNSCOPED | ONEVIEW },
    { "max exclusive time over threads", PP_METRIC_SLOWEST_EXCLUSIVE_TIME, ONEVIEW },
    { "exc time s max", PP_METRIC_SLOWEST_EXCLUSIVE_TIME, ONEVIEW },
    { "calls", PP_METRIC_CALLS, 0 },
    { "call count", PP_METRIC_CALLS, 0 },
    { "nb threads", PP_METRIC_THREADS, ONEVIEW },
    { "threads", PP_METRIC_THREADS, 0 },
    { "deviation coverage", PP_METRIC_DEVIATION_PCT, ONEVIEW },
    { "cov deviation", PP_METRIC_DEVIATION_PCT, ONEVIEW },
    { "inc cov deviation", PP_METRIC_DEVIATION_PCT, ONEVIEW },
    { "deviation walltime", PP_METRIC_DEVIATION_TIME, ONEVIEW },
    { "deviation time", PP_METRIC_DEVIATION_TIME, ONEVIEW },
    { "time deviation", PP_METRIC_DEVIATION_TIME, ONEVIEW },
    { "inc time deviation", PP_METRIC_DEVIATION_TIME, ONEVIEW },
    { "gflops", PP_METRIC_GFLOPS, 0 },
    { "vectorization ratio", PP_METRIC_VECTORIZATION_PCT, 0 },
    { "vectorisation ratio", PP_METRIC_VECTORIZATION_PCT, 0 },
    { "vect ratio", PP_METRIC_VECTORIZATION_PCT, 0 },
    { "vector length use", PP_METRIC_VECTOR_LENGTH_PCT, 0 },
    { "vectorization efficiency", PP_METRIC_VECTOR_LENGTH_PCT, 0 },
    { "speedup if no scalar integer", PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER, 0 },
    { "speedup if clean", PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER, 0 },
    { "speedup if fp vectorized", PP_METRIC_SPEEDUP_FP_VECTORIZED, 0 },
    { "speedup if fp arith vectorized", PP_METRIC_SPEEDUP_FP_VECTORIZED, 0 },
    { "speedup if fully vectorized", PP_METRIC_SPEEDUP_FULLY_VECTORIZED, 0 },
    { "speedup if perfect load balancing", PP_METRIC_SPEEDUP_BALANCED, 0 },
    { "stride 0", PP_METRIC_STRIDE_0, 0 },
    { "stride 1", PP_METRIC_STRIDE_1, 0 },
    { "stride n", PP_METRIC_STRIDE_N, 0 },
    { "stride unknown", PP_METRIC_STRIDE_UNKNOWN, 0 },
    { "stride indirect", PP_METRIC_STRIDE_INDIRECT, 0 },
    { "array access efficiency", PP_METRIC_ARRAY_ACCESS_PCT, 0 },
    { "min time wrt wall time", PP_METRIC_REPEATS_MIN_TIME, ONEVIEW },
    { "med time wrt wall time", PP_METRIC_REPEATS_MEDIAN_TIME, ONEVIEW },
    { "max time wrt wall time", PP_METRIC_REPEATS_MAX_TIME, ONEVIEW },
    { "categories", PP_METRIC_CATEGORIES, 0 },
    { "compilation options", PP_METRIC_COMPILE_OPTIONS, 0 },
    { "max thread time walltime", PP_METRIC_NONE, ONEVIEW },
    { "time s min", PP_METRIC_NONE, 0 },
    { "time s avg", PP_METRIC_NONE, 0 },
    { "inc time s min", PP_METRIC_NONE, 0 },
    { "inc time s avg", PP_METRIC_NONE, 0 },
    { "exc time s min", PP_METRIC_NONE, 0 },
    { "exc time s avg", PP_METRIC_NONE, 0 },
    { "time min", PP_METRIC_NONE, 0 },
    { "time max", PP_METRIC_NONE, 0 },
    { "time per", PP_METRIC_NONE, 0 },
    { "time stamp", PP_METRIC_NONE, 0 },
};

static const char *
skip_punctuation(const char *text)
{
    for (;; text++) {
        if (pp_starts_with(text, PP_NBSP)) {
            text++;
        } else if (*text == '\0' || g_ascii_isalnum(*text) || (guchar)*text >= 0x80) {
            return text;
        }
    }
}

/* What follows the lower-case `words` at the start of `text`, or NULL. */
static const char *
match_words(const char *text, const char *words)
{
    for (; *words != '\0'; words++) {
        if (*words != ' ') {
            text = skip_punctuation(text);
            if (g_ascii_tolower(*text++) != *words) {
                return NULL;
            }
        }
    }
    return g_ascii_isalnum(*text) ? NULL : text;
}

gboolean
pp_header_equal(const char *text, const char *words)
{
    const char *rest = match_words(text, words);

    return rest != NULL && *skip_punctuation(rest) == '\0';
}

static gboolean
match_role(PpHeader *header, char initial)
{
    for (gsize i = 0; i < G_N_ELEMENTS(roles); i++) {
        for (guint rank = 0; roles[i].names[rank] != NULL; rank++) {
            if (roles[i].names[rank][0] == initial &&
                pp_header_equal(header->text, roles[i].names[rank])) {
                header->role = roles[i].role;
                header->flags = roles[i].flags;
                header->rank = rank;
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* Returns the rest of the header. */
static const char *
match_metric(PpHeader *header, char initial)
{
    const char *longest = header->text;

    for (guint i = 0; i < G_N_ELEMENTS(metrics); i++) {
        const char *rest =
            metrics[i].words[0] == initial ? match_words(header->text, metrics[i].words) : NULL;

        if (rest != NULL && rest > longest) {
            longest = rest;
            header->metric = metrics[i].metric;
            header->flags = (PpHeaderFlags)metrics[i].flags;
            header->rank = i;
        }
    }
    return longest + (*longest == ')' || *longest == ']');
}

/* Takes the unit out of `rest`: one in brackets anywhere, or else the last word. */
static const PpUnit *
take_unit(GString *rest, gboolean may_be_bare)
{
    for (const char *open = rest->str; (open = strpbrk(open, "([")) != NULL; open++) {
        gsize length = strcspn(open + 1, "()[]");
        const PpUnit *unit = open[1 + length] != '\0' ? pp_unit_find(open + 1, length) : NULL;

        if (unit != NULL) {
            g_string_erase(rest, open - rest->str, (gssize)length + 2);
            return unit;
        }
    }
    gsize start = rest->len;

    while (start > 0 && strchr(" _/", rest->str[start - 1]) == NULL) {
        start--;
    }
    const PpUnit *unit = may_be_bare ? pp_unit_find(rest->str + start, rest->len - start) : NULL;

    /* A bare "min" is as often a minimum. */
    if (unit == NULL || g_str_equal(unit->name, "min")) {
        return NULL;
    }
    g_string_truncate(rest, start);
    if (g_str_has_suffix(rest->str, " in ")) {
        g_string_truncate(rest, start - 3);
    }
    return unit;
}

static const char *
copy_label(const GString *rest, PpArena *arena)
{
    const char *start = rest->str + strspn(rest->str, " _:,\n");
    const char *end = rest->str + rest->len;

    start += g_str_has_prefix(start, "- ") ? 2 : 0;
    while (end > start && strchr(" _:,/\n", end[-1]) != NULL) {
        end--;
    }
    if (end - start >= 2 && *start == '(' && strchr(start, ')') == end - 1) {
        start++;
        end--;
    }
    return end > start && skip_punctuation(start) < end ? pp_arena_copy(arena, start, end - start)
                                                        : NULL;
}

/* "Time (%)" is a coverage, and "Self (s)" a time. */
static void
follow_unit(PpHeader *header)
{
    if (header->unit == NULL) {
        header->unit = header->text[0] == '%'
                           ? pp_unit_find("%", 1)
                           : pp_unit_find(header->text, strcspn(header->text, " _"));
    }
    if (header->unit != NULL && pp_metric_is_weight(header->metric) &&
        (header->flags & PP_HEADER_UNSCOPED)) {
        header->metric = header->unit->quantity == PP_QUANTITY_PERCENT ? PP_METRIC_INCLUSIVE_PCT
                                                                       : PP_METRIC_INCLUSIVE_TIME;
    }
}

/* With single plain spaces, since headers wrap and are padded. */
static const char *
copy_tidy(const char *text, PpArena *arena)
{
    char *tidy = pp_straighten(pp_arena_keep(arena, g_strdup(text)));
    char *end = tidy;

    for (const char *at = tidy; *at != '\0'; at++) {
        if (!g_ascii_isspace(*at)) {
            *end++ = *at;
        } else if (end > tidy && end[-1] != ' ') {
            *end++ = ' ';
        }
    }
    *end = '\0';
    return tidy;
}

PpHeader
pp_header_parse(const char *text, PpArena *arena)
{
    PpHeader header = { .text = copy_tidy(text, arena), .rank = G_MAXUINT };
    char initial = g_ascii_tolower(*skip_punctuation(text));

    header.title = header.text;
    header.role = *text == '\0' ? PP_ROLE_BLANK : PP_ROLE_VALUE;
    if (*text == '\0' || match_role(&header, initial)) {
        return header;
    }
    const char *after = match_metric(&header, initial);
    g_autoptr(GString) rest = g_string_new(after);

    header.unit = take_unit(rest, header.rank == G_MAXUINT || pp_metric_is_weight(header.metric));
    header.label = copy_label(rest, arena);
    follow_unit(&header);
    if (header.rank != G_MAXUINT && header.label != NULL) {
        int stem = (int)(after - header.text);

        header.title = header.unit == NULL ? pp_arena_copy(arena, header.text, stem)
                                           : pp_arena_printf(arena, "%.*s (%s)", stem, header.text,
                                                             header.unit->name);
    }
    return header;
}
