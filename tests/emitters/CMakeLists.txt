shoal_test(emitters LIBRARIES shoal_running LABELS slow)
shoal_test(sinks LIBRARIES shoal_running LABELS slow)
