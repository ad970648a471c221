#include "read/text_check.h"

#include "base/limits.h"

/* Files that users pass by mistake, by their first bytes. */
static const struct {
    const char *magic;
    const char *advice;
} foreign_files[] = {
    { "PERFILE", "is perf's binary recording; pass the output of "
                 "\"perf report --stdio --no-children -i perf.data\"" },
    { "gmon\x01", "is gprof's binary recording; pass the output of \"gprof PROGRAM gmon.out\"" },
    { "\177ELF", "is a program, not a profile; profile it first, as with "
                 "\"maqao oneview -R1 -- PROGRAM\" or \"perf record PROGRAM\"" },
    { "PK\x03\x04", "is a zip archive or a workbook; unpack it, or save the sheet as CSV" },
    { "\xd0\xcf\x11\xe0", "is an Excel workbook; save the sheet as CSV" },
    { "\x1f\x8b", "is compressed with gzip; unpack it first" },
    { "%PDF-", "is a PDF document; pass the profile that it was made from" },
};

gboolean
pp_check_is_text(const PpSource *source, GError **error)
{
    PpPlace place = { source->path, 1 };

    for (gsize i = 0; i < G_N_ELEMENTS(foreign_files); i++) {
        if (g_str_has_prefix(source->text, foreign_files[i].magic)) {
            return pp_fail_at(error, PP_ERROR_PARSE, place, "%s", foreign_files[i].advice);
        }
    }
    if (strspn(source->text, " \t\r\n") == source->length) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "is empty; check that the profiler or the copy finished");
    }
    for (PpLine line = pp_source_lines(source); pp_line_next(&line);) {
        if (memchr(line.text, '\0', line.length) != NULL) {
            return pp_fail_at(error, PP_ERROR_PARSE, line.place,
                              "holds binary data, not text; pass a profiler's text, CSV or HTML "
                              "output");
        }
        if (line.length > PP_MAX_LINE_BYTES) {
            return pp_fail_at(error, PP_ERROR_LIMIT, line.place,
                              "the line is longer than the limit of 16 MiB; check that the file "
                              "kept its line ends");
        }
        if (line.place.line > PP_MAX_ROWS) {
            return pp_fail_at(error, PP_ERROR_LIMIT, line.place,
                              "more than the limit of 10 million rows; export fewer rows");
        }
    }
    return TRUE;
}
