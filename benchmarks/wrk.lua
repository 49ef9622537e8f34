-- Posts standard input as JSON, if there is any, and ends wrk's output with a line of JSON.
-- Each of wrk's threads runs this file, but only the one that sends calls `init`.
function init()
  local body = io.read("*a")
  if body ~= "" then wrk.method, wrk.body = "POST", body end
end

wrk.headers["Content-Type"] = "application/json"
wrk.headers["Accept-Encoding"] = "gzip"

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"rate": %f, "p95": %f, "failed": %d}',
    summary.requests / summary.duration * 1e6,
    latency:percentile(95) / 1e3,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout
  ))
end
