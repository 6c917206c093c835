// The name of this file is the name of the module that these are imported from.
export declare function __guest_request(operation: usize, payload: usize): void;
export declare function __guest_response(reply: usize, length: usize): void;
export declare function __guest_error(message: usize, length: usize): void;
export declare function __host_call(
  binding: usize,
  bindingLength: usize,
  namespace: usize,
  namespaceLength: usize,
  operation: usize,
  operationLength: usize,
  payload: usize,
  payloadLength: usize,
): i32;
export declare function __host_response_len(): usize;
export declare function __host_response(reply: usize): void;
export declare function __host_error_len(): usize;
export declare function __host_error(message: usize): void;
