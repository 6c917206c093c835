// The name of this file is the name of the module that these are imported from.
export declare function __guest_request(operation: usize, payload: usize): void;
export declare function __guest_response(reply: usize, length: usize): void;
export declare function __guest_error(message: usize, length: usize): void;
