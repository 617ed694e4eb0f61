// BMFont's XML form: the text form's records as elements.
#include <libxml/xmlreader.h>

#include "assets/fonts/bmfont.h"

static void keep_first_error(void *user, const xmlError *problem) {
    throng_error *error = user;
    if (error->code == THRONG_OK && problem->level >= XML_ERR_ERROR && problem->message)
        trg_error_set(error, THRONG_ERROR_BAD_FILE, "line %d: bad XML: %.*s", problem->line,
                      (int)strcspn(problem->message, "\n"), problem->message);
}

static throng_result read_element(trg_bmfont *font, const xmlNode *element) {
    trg_bmfont_record record = {.tag = (const char *)element->name};
    for (const xmlAttr *field = element->properties; field && record.field_count < TRG_BMFONT_MAX_FIELDS;
         field = field->next) {
        const xmlNode *value = field->children;
        if (value && (value->type != XML_TEXT_NODE || value->next))
            return TRG_FAIL(font->error, THRONG_ERROR_UNSUPPORTED,
                            "%s uses an XML entity; entities are not read", (const char *)field->name);
        record.fields[record.field_count++] =
            (trg_bmfont_field){(const char *)field->name, value ? (const char *)value->content : ""};
    }
    return trg_bmfont_add_record(font, &record);
}

throng_result trg_bmfont_read_xml(trg_bmfont *font, trg_bytes file) {
    throng_error problem = {0};
    xmlInitParser();
    // The thread's handler hears every error, those of encodings too, and by default prints them.
    const xmlStructuredErrorFunc host_handler = xmlStructuredError;
    void *host_user = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(&problem, (xmlStructuredErrorFunc)keep_first_error);
    xmlTextReader *reader =
        xmlReaderForMemory((const char *)file.data, (int)file.size, NULL, NULL, XML_PARSE_NONET);
    throng_result result =
        reader ? THRONG_OK : TRG_FAIL(font->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read XML");
    int status = 0;
    while (result == THRONG_OK && (status = xmlTextReaderRead(reader)) == 1) {
        if (xmlTextReaderNodeType(reader) != XML_READER_TYPE_ELEMENT)
            continue;
        const xmlNode *element = xmlTextReaderCurrentNode(reader);
        result = read_element(font, element);
        if (result != THRONG_OK)
            trg_error_prefix(font->error, "line %ld", xmlGetLineNo(element));
    }
    if (status < 0)
        result = TRG_FAIL(font->error, THRONG_ERROR_BAD_FILE, "%s",
                          problem.code != THRONG_OK ? problem.message : "bad XML");
    xmlFreeTextReader(reader);
    xmlSetStructuredErrorFunc(host_user, host_handler);
    return result;
}
