/* Where libmicrohttpd hands a request over: checks its headers, collects its body, and passes it
 * on to whatever answers its route. */
#pragma once

#include <microhttpd.h>

/* The access handler and MHD_OPTION_NOTIFY_COMPLETED, with the Service as their closure. */
enum MHD_Result receive_request(void *service, struct MHD_Connection *http, const char *target,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **context);
void receive_completion(void *service, struct MHD_Connection *http, void **context,
                        enum MHD_RequestTerminationCode code);

/* For MHD_OPTION_URI_LOG_CALLBACK, which alone sees the target before it is decoded. */
void *receive_target(void *unused, const char *target, struct MHD_Connection *http);
