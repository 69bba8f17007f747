// Hands requests to the driver of a target's backend.

#include "exec/device/Server.h"

#include "exec/device/Driver.h"

#include <array>

namespace lanefuzz::device {

static std::unique_ptr<Driver> createDriver(const Target &target) {
  constexpr std::array creators = {createHipDriver, createCudaDriver,
                                   createVulkanDriver};
  return creators[int(target.backend().driverApi)](target);
}

static Reply answer(Driver &driver, const Request &request) {
  Reply reply;
  switch (request.kind) {
  case Request::Kind::List:
    reply.devices = driver.list();
    break;
  case Request::Kind::Open:
    driver.open(request.index);
    break;
  case Request::Kind::Load:
    driver.load(request.image);
    break;
  case Request::Kind::Run:
    reply.result.arguments = driver.run(request.launch);
    break;
  }
  return reply;
}

void serve(const Target &target, const Channel &client) {
  std::unique_ptr<Driver> driver;
  while (std::optional<std::string> message = client.receive()) {
    Reply reply;
    try {
      std::optional<Request> request = wire::decode<Request>(*message);
      if (!request)
        throw DriverError("lanefuzz-runner is from another build; use the one "
                          "that was built with this lanefuzz");
      if (!driver)
        driver = createDriver(target);
      reply = answer(*driver, *request);
    } catch (const DriverError &error) {
      reply.result = {error.status, error.what()};
      reply.cause = error.cause;
    }
    client.send(wire::encode(reply));
  }
}

} // namespace lanefuzz::device
