// Validation messages: the debug layer's, and the driver's own.
#include "driver/d3d11/state.h"

void trg_dx_complain(const trg_dx *dx, const char *format, ...) {
    if (!dx->on_validation)
        return;
    throng_error text;
    va_list arguments;
    va_start(arguments, format);
    trg_error_set_list(&text, THRONG_OK, format, arguments);
    va_end(arguments);
    dx->on_validation(dx->user, text.message);
}

void trg_dx_skip_messages(trg_dx *dx) {
    if (dx->messages && dx->host.device)
        dx->messages_seen = ID3D11InfoQueue_GetNumStoredMessagesAllowedByRetrievalFilter(dx->messages);
}

// The layer warns of these, but their effect is defined: an output with no view is dropped, and a query that
// is issued again forgets its last result.
static bool is_intended(D3D11_MESSAGE_ID id) {
    return id == D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET ||
           id == D3D11_MESSAGE_ID_QUERY_BEGIN_ABANDONING_PREVIOUS_RESULTS ||
           id == D3D11_MESSAGE_ID_QUERY_END_ABANDONING_PREVIOUS_RESULTS;
}

static void report(const trg_dx *dx, UINT64 index) {
    SIZE_T size = 0;
    if (FAILED(ID3D11InfoQueue_GetMessage(dx->messages, index, NULL, &size)))
        return;
    D3D11_MESSAGE *message = trg_allocate(dx->heap, size, 1);
    if (message && SUCCEEDED(ID3D11InfoQueue_GetMessage(dx->messages, index, message, &size)) &&
        message->Severity <= D3D11_MESSAGE_SEVERITY_WARNING && !is_intended(message->ID))
        trg_dx_complain(dx, "%.*s", (int)message->DescriptionByteLength, message->pDescription);
    trg_free(dx->heap, message);
}

void trg_dx_report_messages(trg_dx *dx) {
    if (!dx->messages)
        return;
    const UINT64 count = ID3D11InfoQueue_GetNumStoredMessagesAllowedByRetrievalFilter(dx->messages);
    for (; dx->messages_seen < count; dx->messages_seen++)
        report(dx, dx->messages_seen);
    // The queue holds only so many. A host's is the host's to empty.
    if (!dx->host.device) {
        ID3D11InfoQueue_ClearStoredMessages(dx->messages);
        dx->messages_seen = 0;
    }
}
