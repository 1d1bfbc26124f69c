export { Experiments as default } from '../experiments/Experiments';
