#include "read/oneview/summary.h"

#include "base/limits.h"
#include "profile/paths.h"
#include "read/table/compiler.h"
#include "read/table/header.h"

double
pp_summary_number(char *text)
{
    double number = pp_cell_value(pp_cell_of(text), PP_MARK_POINT).number;

    return number >= 0 && number < PP_LARGEST_VALUE ? number : NAN;
}

static void
set_fact(PpSummary summary, PpFact fact, const char *value)
{
    if (summary.run->facts[fact] == NULL) {
        summary.run->facts[fact] = pp_profile_intern(summary.profile, value);
    }
}

static void
take_application(PpSummary summary, char *value)
{
    g_autofree char *name = pp_path_last_name(value);

    set_fact(summary, PP_FACT_APPLICATION, name);
}

static void
take_date(PpSummary summary, char *value)
{
    if (strspn(value, "0123456789-") == strlen("YYYY-MM-DD")) {
        set_fact(summary, PP_FACT_DATE, value);
    }
}

static void
take_version(PpSummary summary, char *value)
{
    g_autofree char *profiler = g_strconcat("MAQAO ", value, NULL);

    set_fact(summary, PP_FACT_PROFILER, profiler);
}

static void
take_machine(PpSummary summary, char *value)
{
    set_fact(summary, PP_FACT_MACHINE, value);
}

static void
take_architecture(PpSummary summary, char *value)
{
    set_fact(summary, PP_FACT_ARCHITECTURE, value);
}

/* The first line, "module: compiler and flags", is the executable's. */
static void
take_options(PpSummary summary, char *value)
{
    g_autofree char *line = g_strndup(value, strcspn(value, "\n"));
    const char *colon = strstr(line, ": ");

    if (colon != NULL) {
        pp_compiler_from_options(summary.profile, summary.run, colon + 2);
    }
}

static guint
count_in(char *value)
{
    double number = pp_summary_number(value);

    return number < G_MAXINT ? (guint)number : 0;
}

static void
take_threads(PpSummary summary, char *value)
{
    summary.run->threads = count_in(value);
}

static void
take_processes(PpSummary summary, char *value)
{
    summary.run->processes = count_in(value);
}

static void
take_repetitions(PpSummary summary, char *value)
{
    summary.run->repeat_count =
        summary.run->repeats->len > 0 ? MAX(count_in(value), summary.run->repeats->len) : 0;
}

static const struct {
    const char *key;
    void (*take)(PpSummary summary, char *value);
} facts[] = {
    { "application", take_application },
    { "timestamp", take_date },
    { "maqao version", take_version },
    { "model name", take_machine },
    { "cpui model name", take_machine },
    { "micro architecture", take_architecture },
    { "uarchitecture", take_architecture },
    { "compilation options", take_options },
    { "compilation flags", take_options },
    { "number of threads observed", take_threads },
    { "nb threads", take_threads },
    { "max nb threads", take_threads },
    { "number of processes observed", take_processes },
    { "repetitions", take_repetitions },
};

void
pp_summary_add_fact(PpSummary summary, const char *key, char *value)
{
    for (gsize i = 0; i < G_N_ELEMENTS(facts) && *value != '\0'; i++) {
        if (pp_header_equal(key, facts[i].key)) {
            facts[i].take(summary, value);
        }
    }
}

static void
add_measure(PpSummary summary, GArray *measures, const char *name, double value)
{
    PpMeasure measure = { pp_profile_intern(summary.profile, name), value };

    for (guint i = 0; i < measures->len; i++) {
        if (g_array_index(measures, PpMeasure, i).name == measure.name) {
            return;
        }
    }
    if (!isnan(value) && *name != '\0' && measures->len < PP_MAX_RUN_COLUMNS) {
        g_array_append_val(measures, measure);
    }
}

void
pp_summary_add_metric(PpSummary summary, const char *name, char *value)
{
    const PpUnit *unit = pp_cell_value(pp_cell_of(value), PP_MARK_POINT).unit;
    g_autofree char *full_name =
        unit != NULL ? g_strdup_printf("%s (%s)", name, unit->name) : g_strdup(name);
    double number = pp_summary_number(value);

    if (number > 0 && pp_header_equal(full_name, "total time s")) {
        summary.run->wall_time = number;
    } else if (number > 0 && (pp_header_equal(full_name, "profiled time s") ||
                              pp_header_equal(full_name, "max thread active time s"))) {
        summary.run->profiled_time = number;
    }
    add_measure(summary, summary.run->global_metrics, full_name, number);
}

void
pp_summary_add_category(PpSummary summary, const char *header, double percent)
{
    g_autofree char *name = g_strstrip(g_strndup(header, strcspn(header, "(")));

    add_measure(summary, summary.run->categories, g_str_equal(name, "Binary") ? "Exe" : name,
                percent);
}
