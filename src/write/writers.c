#include "write/writer.h"

#include "layout/pages.h"

extern const PpWriter pp_pdf_writer, pp_html_writer, pp_svg_writer, pp_png_writer,
    pp_markdown_writer, pp_latex_writer, pp_csv_writer, pp_json_writer, pp_text_writer;

static const PpWriter *const writers[] = {
    &pp_pdf_writer,   &pp_html_writer, &pp_svg_writer,  &pp_png_writer,  &pp_markdown_writer,
    &pp_latex_writer, &pp_csv_writer,  &pp_json_writer, &pp_text_writer,
};

const PpWriter *
pp_writer_find(const char *extension, GError **error)
{
    const char *extensions[G_N_ELEMENTS(writers) + 1] = { NULL };

    for (gsize i = 0; i < G_N_ELEMENTS(writers); i++) {
        if (g_ascii_strcasecmp(writers[i]->extension, extension) == 0) {
            return writers[i];
        }
        extensions[i] = writers[i]->extension;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)extensions);

    pp_fail(error, PP_ERROR_USAGE, "unknown format \"%s\"; use one of %s", extension, known);
    return NULL;
}

PpFrame
pp_job_frame(const PpWriteJob *job, double width)
{
    PpFrame frame = pp_page_frame(&job->document->page, job->theme, job->typesetter);

    frame.width = width;
    frame.max_height = job->is_lone_figure ? frame.max_height : INFINITY;
    return frame;
}
